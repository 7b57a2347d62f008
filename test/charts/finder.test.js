import { describe, expect, test } from 'vitest';
import { describeChart } from '../../main/writers/chart.ts';
import { BLUE, GREEN, GREY, ORANGE, Sketch } from './sketch.js';

const QUARTERS = ['Q1', 'Q2', 'Q3', 'Q4'];
const TO_100 = ['0', '20', '40', '60', '80', '100'];
const VALUES = [35, 82, 57, 14];

function expectValues({ points }, values, tolerance, labels = QUARTERS) {
  expect(points.map(({ label }) => label)).toEqual(labels);
  for (const [index, { value }] of points.entries())
    expect(Math.abs(value - values[index])).toBeLessThanOrEqual(tolerance);
}

/** One series of bars, as shares of the axis in percent. */
function bars(ticks, shares = VALUES, base = 0) {
  const sketch = new Sketch();
  const [y, places] = [sketch.axis(ticks), sketch.categories(QUARTERS)];
  for (const [index, x] of places.entries()) sketch.bar(x, y(base / 100), y(shares[index] / 100), BLUE, 60);
  return { sketch, y, places };
}

describe.for([{ jpeg: false }, { jpeg: true }])('with JPEG: $jpeg', (wear) => {
  test('grouped bars with gradients and shadows are matched to a legend in another order', async () => {
    const sketch = new Sketch().add(
      `<linearGradient id="g" x2="0" y2="1"><stop stop-color="#5b89db"/><stop offset="1" stop-color="#2d5bad"/></linearGradient>`,
    );
    const [y, places] = [sketch.axis(TO_100), sketch.categories(QUARTERS)];
    for (const [index, x] of places.entries()) {
      sketch.bar(x + 33, y(0), y(0.5) + 3, '#0003').bar(x + 30, y(0), y(0.5), GREY);
      sketch.bar(x - 30, y(0), y(VALUES[index] / 100), 'url(#g)').bar(x, y(0), y(1 - VALUES[index] / 100), ORANGE);
    }
    const [chart] = await sketch.legend({ Goal: GREY, Cost: ORANGE, Sales: BLUE }).text('Results', 340, 20).find(wear);
    expect(chart).toMatchObject({
      type: 'bar',
      title: 'Results',
      series: [{ name: 'Sales' }, { name: 'Cost' }, { name: 'Goal' }],
    });
    for (const [index, values] of [VALUES, [65, 18, 43, 86], [50, 50, 50, 50]].entries())
      expectValues(chart.series[index], values, 1);
  });

  test('each part of a horizontal stack has its own value', async () => {
    const sketch = new Sketch({ paper: '#181b1f' }).legend({ Open: BLUE, Done: GREEN });
    for (const [index, tick] of TO_100.entries())
      sketch.rect(99.5 + 100 * index, 40, 1, 320, '#333').text(tick, 100 + 100 * index, 376);
    for (const [index, value] of VALUES.entries()) {
      const y = 60 + 80 * index;
      sketch
        .text(QUARTERS[index], 90, y + 20, 1)
        .rect(100, y, 5 * value, 40, BLUE)
        .rect(100 + 5 * value, y, 60, 40, GREEN);
    }
    const [chart] = await sketch.find(wear);
    expect(chart).toMatchObject({ horizontal: true, stacked: true });
    expectValues(chart.series[0], VALUES, 1);
    expectValues(chart.series[1], [12, 12, 12, 12], 1);
  });

  test('lines that cross are followed through dashes and hollow markers', async () => {
    const sketch = new Sketch().legend({ Web: BLUE, App: ORANGE });
    const [y, places] = [sketch.axis(['200', '220', '240', '260', '280', '300']), sketch.categories(QUARTERS)];
    const points = places.map((x, index) => [x, y(VALUES[index] / 100)]);
    sketch.line(points, BLUE).line(
      places.map((x, index) => [x, y(1 - VALUES[index] / 100)]),
      ORANGE,
      'stroke-dasharray="8 4"',
    );
    for (const [x, at] of points)
      sketch.add(`<circle cx="${x}" cy="${at}" r="4" fill="#fff" stroke="${BLUE}" stroke-width="2"/>`);
    const [{ type, series }] = await sketch.find(wear);
    expect(type).toBe('line');
    expectValues(
      series.find(({ name }) => name === 'Web'),
      [235, 282, 257, 214],
      1.5,
    );
    expectValues(
      series.find(({ name }) => name === 'App'),
      [265, 218, 243, 286],
      1.5,
    );
  });

  test('a ring is named by its legend, a pie by the labels round it', async () => {
    const shares = [12, 46, 27, 15];
    const ring = new Sketch().legend({ Q1: BLUE, Q2: ORANGE, Q3: GREY, Q4: GREEN }, 100);
    ring.pie(shares, [BLUE, ORANGE, GREY, GREEN], { hole: 70 });
    const pie = new Sketch();
    const spot = pie.pie(shares, [BLUE, ORANGE, GREY, GREEN]);
    for (const [index, name] of QUARTERS.entries()) pie.text(name, ...spot(index, 155));
    for (const [type, sketch] of Object.entries({ ring, pie: pie.text('46%', ...spot(1, 80)) })) {
      const [chart] = await sketch.find(wear);
      expect(chart.type).toBe(type);
      expectValues(chart.series[0], shares, 0.7);
      expect(chart.series[0].points[1].printed).toBe(type === 'pie' ? '46%' : undefined);
    }
  });
});

test.for([
  [['$0', '$2k', '$4k', '$6k', '$8k', '$10k'], 100, '$'],
  [['0', '20万', '40万', '60万', '80万', '100万'], 10_000, undefined],
  [['0%', '20%', '40%', '60%', '80%', '100%'], 1, '%'],
  [['0', '500 ms', '1 s', '1.5 s', '2 s'], 0.02, 's'],
  [['0', '2.000', '4.000', '6.000', '8.000', '10.000'], 100, undefined],
  [['0', '20', '40', '90', '80', '100'], 1, undefined],
])('the axis %j is fitted, and a misread tick outvoted', async ([ticks, factor, unit]) => {
  const [{ series }] = await bars(ticks).sketch.find();
  expectValues(
    series[0],
    VALUES.map((value) => value * factor),
    factor,
  );
  expect(series[0].unit).toBe(unit);
});

test('bars go below zero, even where the minus signs were lost', async () => {
  const [{ series }] = await bars(['40', '20', '0', '20', '40', '60'], VALUES, 40).sketch.find();
  expectValues(series[0], [-5, 42, 17, -26], 1);
});

test('a logarithmic axis is told from a linear one', async () => {
  const [{ series }] = await bars(['1', '10', '100', '1k', '10k'], [25, 82.5, 50, 12.5]).sketch.find();
  expect(series[0].logarithmic).toBe(true);
  for (const [index, value] of [10, 1995, 100, 3.16].entries())
    expect(series[0].points[index].value / value).toBeCloseTo(1, 1);
});

test('a measured value has no more digits than a pixel is worth', async () => {
  const [{ series }] = await bars(
    ['0', '100,000', '200,000', '300,000'],
    [35.123, 82.456, 57.789, 14.321],
  ).sketch.find();
  expect(series[0].points.map(({ value }) => value % 1000)).toEqual([0, 0, 0, 0]);
  expect(series[0].margin).toBeGreaterThanOrEqual(1000);
});

test('a printed value wins, unless its bar says otherwise', async () => {
  const { sketch, y, places } = bars(TO_100);
  for (const [index, text] of ['35.04', '81.97', '37', '14.02'].entries())
    sketch.text(text, places[index], y(VALUES[index] / 100) - 12);
  const [chart] = await sketch.find();
  expect(chart.series[0].points.map(({ printed }) => printed)).toEqual(['35.04', '81.97', undefined, '14.02']);
  expect(describeChart(chart).body).toMatch(/\| Q2 \| 81\.97 \|\n\| Q3 \| ≈5[67](\.\d)? \(its label reads 37\) \|/);
});

test('with no axis, printed values make the scale', async () => {
  const sketch = new Sketch();
  for (const [index, x] of sketch.categories(QUARTERS).entries()) {
    sketch.bar(x, 360, 360 - 3 * VALUES[index], BLUE, 60);
    if (index > 0) sketch.text(`${VALUES[index]}%`, x, 348 - 3 * VALUES[index]);
  }
  const [{ series }] = await sketch.find();
  expectValues(series[0], VALUES, 1);
});

test.for([[[]], [['0', '70', '10', '60', '30', '25']]])(
  'with the ticks %j there is an order of size and no number',
  async ([ticks]) => {
    const [chart] = await bars(ticks).sketch.find();
    expect(chart.series[0].points).toEqual([]);
    expect(chart.series[0].ranking.map(({ rank }) => rank)).toEqual([3, 1, 2, 4]);
    expect(describeChart(chart).about).toContain('no scale');
  },
);

test('a line over bars is read on the second axis, but two lines are not guessed at', async () => {
  const percents = ['0%', '2%', '4%', '6%', '8%', '10%'];
  const { sketch, y, places } = bars(TO_100);
  const pointsOf = (shares) => places.map((x, index) => [x, y(shares[index])]);
  sketch.axis(percents, { side: 'right' });
  const [chart] = await sketch.line(pointsOf([0.6, 0.3, 0.9, 0.5]), ORANGE).find();
  expect(chart).toMatchObject({ type: 'bar and line', series: [{}, { unit: '%', secondAxis: true }] });
  expectValues(chart.series[1], [6, 3, 9, 5], 0.15);

  const lines = new Sketch().line(pointsOf([0.6, 0.3, 0.9, 0.5]), ORANGE).line(pointsOf([0.1, 0.2, 0.4, 0.3]), BLUE);
  lines.axis(TO_100);
  lines.axis(percents, { side: 'right' });
  lines.categories(QUARTERS);
  expect((await lines.find())[0].series.map(({ points }) => points)).toEqual([[], []]);
});

test('stacked areas give the thickness of each band', async () => {
  const sketch = new Sketch().legend({ Base: BLUE, Extra: ORANGE });
  const [y, places] = [sketch.axis(TO_100), sketch.categories(QUARTERS)];
  for (const [fill, more] of [
    [ORANGE, 15],
    [BLUE, 0],
  ]) {
    const edge = places.map((x, index) => [x, y((VALUES[index] + more) / 100)]);
    sketch.add(`<polygon points="${[[places[0], y(0)], ...edge, [places[3], y(0)]].join(' ')}" fill="${fill}"/>`);
  }
  const [chart] = await sketch.find();
  expect(chart).toMatchObject({ type: 'area', stacked: true });
  expectValues(
    chart.series.find(({ name }) => name === 'Base'),
    VALUES,
    1,
  );
  expectValues(
    chart.series.find(({ name }) => name === 'Extra'),
    [15, 15, 15, 15],
    1,
  );
});

test('a dashboard gives each dense panel its title, trend, peaks and steps, across midnight', async () => {
  const sketch = new Sketch({ width: 1500, paper: '#181b1f' });
  const panels = {
    Latency: (minute) => (minute >= 42 && minute <= 45 ? 0.9 : 0.2 + 0.01 * (minute % 3)),
    Errors: (minute) => (minute < 25 ? 0.1 : 0.6),
    Memory: (minute) => 0.9 - minute / 100,
  };
  for (const [index, [title, shareAt]] of Object.entries(panels).entries()) {
    const left = 60 + 490 * index;
    const y = sketch.text(title, left - 30, 25, 0).axis(TO_100, { left, right: left + 420 });
    for (const [step, time] of ['23:30', '23:45', '00:00', '00:15'].entries())
      sketch.text(time, left + 105 * step, 378);
    sketch.line(
      Array.from({ length: 61 }, (_, minute) => [left + 7 * minute, y(shareAt(minute))]),
      GREEN,
    );
  }
  const charts = await sketch.find();
  expect(charts.map(({ title }) => title)).toEqual(Object.keys(panels));
  const near = (value) => expect.closeTo(value, -0.5);
  expect(charts.map(({ series }) => series[0].course)).toMatchObject([
    { trend: 'level', episodes: [{ shape: 'peak', from: '00:12', to: '00:15', value: near(90), usual: near(21) }] },
    { episodes: [{ shape: 'step', from: expect.stringMatching(/23:5[45]/), value: near(60), usual: near(10) }] },
    { trend: 'falling', first: { value: near(90) }, last: { label: '00:30', value: near(30) }, episodes: [] },
  ]);
});

const NAMES = ['Build', 'Test', 'Lint', 'Ship'];
const LOOK_ALIKES = {
  'progress bars': (sketch, index, y) =>
    sketch
      .text(NAMES[index], 140, y, 1)
      .rect(150, y - 8, 400, 16, '#e9ecef')
      .rect(150, y - 8, 4 * VALUES[index], 16, BLUE)
      .text(`${VALUES[index]}%`, 560, y, 0),
  'buttons beside labels': (sketch, index, y) =>
    sketch
      .text(NAMES[index], 140, y, 1)
      .rect(150, y - 15, 90 + 2 * VALUES[index], 30, BLUE)
      .text('Run now', 160, y, 0),
  'a ruled table with falling numbers and a selected row': (sketch, index, y) => {
    sketch
      .rect(40, y + 25, 600, 1, '#ccc')
      .text(`${40 - 10 * index}`, 70, y, 1)
      .rect(80, 135, 560, 50, index ? 'none' : '#9cf');
    for (const [column, name] of NAMES.entries()) sketch.text(name, 150 + 130 * column, y);
  },
  'a timetable': (sketch, index, y) => {
    sketch
      .rect(80, y, 520, 1, '#ccc')
      .text(`${8 + index}:00`, 70, y, 1)
      .text(NAMES[index], 145 + 130 * index, 378);
    sketch
      .bar(145 + 130 * index, 360, 300 - 2 * VALUES[index], [BLUE, GREEN][index % 2], 110)
      .text('Physics', 145 + 130 * index, 330);
  },
  'a progress ring': (sketch, index) =>
    index === 0 && sketch.text('70%', 300, 220).pie([70, 30], [BLUE, '#ddd'], { hole: 110 }),
  'a cloud of dots': (sketch, index) => {
    if (index > 0) return;
    sketch.axis(TO_100);
    sketch.categories(QUARTERS);
    for (let dot = 0; dot < 80; dot++)
      sketch.add(
        `<circle cx="${90 + ((dot * 137) % 500)}" cy="${70 + ((dot * dot * 31) % 280)}" r="4" fill="${BLUE}"/>`,
      );
  },
};

test.for(Object.keys(LOOK_ALIKES))('no chart is claimed in %s', async (name) => {
  const sketch = new Sketch();
  for (const index of NAMES.keys()) LOOK_ALIKES[name](sketch, index, 110 + 50 * index);
  expect(await sketch.find()).toEqual([]);
});
