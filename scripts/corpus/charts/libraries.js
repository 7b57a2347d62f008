/** How each browser library draws a spec. `draw` runs in the page, where `tick` words a number for the axis. */

function drawEcharts(spec, root, tick) {
  const { type, labels, series } = spec;
  const legend = spec.legendAtSide ? { orient: 'vertical', right: 4, top: 'middle' } : { bottom: 4 };
  const common = { animation: false, title: { text: spec.title, left: 'center', top: 6 }, legend };
  const chart = echarts.init(root, spec.dark ? 'dark' : undefined);
  if (type === 'pie' || type === 'ring') {
    const data = labels.map((name, at) => ({ name, value: series[0].values[at] }));
    const label = { formatter: spec.printed ? '{b}: {d}%' : '{b}' };
    return chart.setOption({
      ...common,
      series: [{ type: 'pie', radius: [type === 'ring' ? '35%' : 0, '60%'], data, label }],
    });
  }
  const category = { type: 'category', data: labels, axisLabel: { interval: 0, rotate: spec.slanted ? 35 : 0 } };
  const value = {
    type: spec.logarithmic ? 'log' : 'value',
    scale: spec.smooth,
    show: !spec.bare,
    axisLabel: { formatter: tick },
  };
  const values = spec.second ? [value, { type: 'value', axisLabel: { formatter: '{value}%' } }] : value;
  chart.setOption({
    ...common,
    grid: { containLabel: true, left: 20, right: spec.legendAtSide ? 110 : 30 },
    xAxis: spec.horizontal ? values : category,
    yAxis: spec.horizontal ? category : values,
    series: series.map(({ name, values: data }, index) => ({
      name,
      data,
      type: type === 'bar' && !(spec.second && index) ? 'bar' : 'line',
      yAxisIndex: spec.second ? index : 0,
      stack: spec.stacked ? 'all' : undefined,
      smooth: spec.smooth,
      areaStyle: type === 'area' ? {} : undefined,
      label: { show: spec.printed, position: 'top' },
    })),
  });
}

function drawChartjs(spec, root, tick) {
  const { type, labels, series } = spec;
  if (spec.dark) Object.assign(Chart.defaults, { color: '#ccc', borderColor: '#3a3a3a' });
  const isRound = type === 'pie' || type === 'ring';
  const slant = spec.slanted ? { minRotation: 45 } : {};
  const value = {
    type: spec.logarithmic ? 'logarithmic' : 'linear',
    stacked: spec.stacked,
    display: !spec.bare,
    grace: spec.printed ? '10%' : 0,
    ticks: spec.ticks && !spec.logarithmic ? { callback: tick } : {},
  };
  const category = { stacked: spec.stacked, ticks: slant };
  const scales = spec.horizontal ? { x: value, y: category } : { x: category, y: value };
  if (spec.second) scales.right = { position: 'right', grid: { drawOnChartArea: false } };
  const total = series[0].values.reduce((sum, one) => sum + one, 0);
  const datalabels = isRound
    ? { color: '#fff', formatter: (one) => `${((100 * one) / total).toFixed(1)}%` }
    : { anchor: 'end', align: 'end' };
  const datasets = series.map(({ name, values }, index) => ({
    label: name,
    data: values,
    fill: type === 'area',
    tension: spec.smooth ? 0.4 : 0,
    ...(spec.second && index === 1 && { type: 'line', yAxisID: 'right', order: -1 }),
  }));
  return new Chart(root.appendChild(document.createElement('canvas')), {
    type: { area: 'line', ring: 'doughnut' }[type] ?? type,
    data: { labels, datasets },
    plugins: spec.printed ? [ChartDataLabels] : [],
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: spec.horizontal ? 'y' : 'x',
      layout: { padding: 10 },
      scales: isRound ? {} : scales,
      plugins: {
        colors: { forceOverride: true },
        datalabels,
        title: { display: true, text: spec.title },
        legend: { position: spec.legendAtSide ? 'right' : 'top' },
      },
    },
  }).id;
}

async function drawPlotly(spec, root) {
  const { type, labels, series } = spec;
  const traces = series.map(({ name, values }, index) => {
    if (type === 'pie' || type === 'ring')
      return {
        type: 'pie',
        labels,
        values,
        hole: type === 'ring' ? 0.5 : 0,
        textinfo: spec.printed ? 'percent' : 'none',
      };
    return {
      name,
      type: type === 'bar' && !(spec.second && index) ? 'bar' : 'scatter',
      ...(spec.horizontal ? { x: values, y: labels, orientation: 'h' } : { x: labels, y: values }),
      ...(spec.printed && { text: values.map(String) }),
      ...(spec.second && index === 1 && { yaxis: 'y2' }),
      ...(type === 'area' && { fill: 'tozeroy' }),
      line: { shape: spec.smooth ? 'spline' : 'linear' },
    };
  });
  const gridcolor = spec.dark ? '#283442' : '#fff';
  const category = { type: 'category', automargin: true, gridcolor, ...(spec.slanted && { tickangle: 30 }) };
  const value = {
    type: spec.logarithmic ? 'log' : 'linear',
    visible: !spec.bare,
    gridcolor,
    tickprefix: spec.ticks === '$' ? '$' : '',
  };
  await Plotly.newPlot(
    root,
    traces,
    {
      title: spec.title,
      margin: { t: 60, b: 50 },
      barmode: spec.stacked ? 'stack' : 'group',
      xaxis: spec.horizontal ? value : category,
      yaxis: spec.horizontal ? category : value,
      ...(spec.second && { yaxis2: { overlaying: 'y', side: 'right', showgrid: false } }),
      legend: spec.legendAtSide ? { x: 1.08 } : { orientation: 'h' },
      ...(spec.dark
        ? { paper_bgcolor: '#111', plot_bgcolor: '#111', font: { color: '#f2f5fa' } }
        : { plot_bgcolor: '#e5ecf6' }),
    },
    { staticPlot: true },
  );
}

async function drawVegaLite(spec, root) {
  const { type, labels, series } = spec;
  const values = series.flatMap(({ name, values: all }) =>
    all.map((Amount, at) => ({ Group: labels[at], Kind: name, Amount })),
  );
  const [along, across] = spec.horizontal ? ['y', 'x'] : ['x', 'y'];
  const legend = { orient: spec.legendAtSide ? 'right' : 'bottom' };
  const amount = { field: 'Amount', type: 'quantitative' };
  const scale = spec.logarithmic ? { type: 'log' } : { zero: !spec.smooth };
  const encoding = {
    [along]: { field: 'Group', sort: null, axis: { labelAngle: spec.slanted ? -90 : 0 } },
    [across]: { ...amount, scale, stack: spec.stacked ? 'zero' : null, ...(spec.bare && { axis: null }) },
    color: { field: 'Kind', legend },
    ...(type === 'bar' && !spec.stacked && !spec.second && { [`${along}Offset`]: { field: 'Kind' } }),
  };
  const only = (index, mark) => ({
    mark,
    encoding,
    transform: [{ filter: { field: 'Kind', equal: series[index].name } }],
  });
  let layer = [{ mark: { type, ...(spec.smooth && { interpolate: 'monotone' }) }, encoding }];
  if (spec.printed) layer.push({ mark: { type: 'text', dy: -8 }, encoding: { ...encoding, text: amount } });
  if (spec.second) layer = [only(0, 'bar'), only(1, 'line')];
  if (type === 'pie' || type === 'ring')
    layer = [
      {
        mark: { type: 'arc', innerRadius: type === 'ring' ? 70 : 0 },
        encoding: { theta: amount, color: { field: 'Group', legend } },
      },
    ];
  const ink = { labelColor: '#ddd', titleColor: '#ddd' };
  const { spec: compiled } = vegaLite.compile({
    title: spec.title,
    width: spec.width - 10,
    height: spec.height - 10,
    autosize: 'fit',
    data: { values },
    layer,
    resolve: { scale: { y: spec.second ? 'independent' : 'shared' } },
    config: spec.dark
      ? { background: '#333', title: { color: '#fff' }, axis: { ...ink, gridColor: '#666' }, legend: ink }
      : {},
  });
  await new vega.View(vega.parse(compiled), { renderer: 'svg', container: root }).runAsync();
}

async function drawApexcharts(spec, root, tick) {
  const { type, labels, series } = spec;
  const isRound = type === 'pie' || type === 'ring';
  const value = {
    show: !spec.bare,
    logarithmic: Boolean(spec.logarithmic),
    ...(!spec.horizontal && { labels: { formatter: (one) => tick(Math.round(one)) } }),
  };
  const axes = {
    series: series.map(({ name, values }, index) => ({
      name,
      data: values,
      ...(spec.second && { type: index ? 'line' : 'column' }),
    })),
    xaxis: { categories: labels, labels: { rotateAlways: Boolean(spec.slanted) } },
    yaxis: spec.second ? [value, { opposite: true }] : value,
    ...(type !== 'bar' && { stroke: { curve: spec.smooth ? 'smooth' : 'straight' } }),
  };
  await new ApexCharts(root, {
    chart: {
      type: spec.second ? 'line' : type.replace('ring', 'donut'),
      height: spec.height - 20,
      stacked: Boolean(spec.stacked),
      animations: { enabled: false },
      toolbar: { show: false },
    },
    title: { text: spec.title },
    theme: { mode: spec.dark ? 'dark' : 'light' },
    legend: { position: spec.legendAtSide ? 'right' : 'bottom' },
    dataLabels: { enabled: Boolean(spec.printed) },
    plotOptions: { bar: { horizontal: Boolean(spec.horizontal) } },
    ...(isRound ? { series: series[0].values, labels } : axes),
  }).render();
}

export const LIBRARIES = {
  echarts: { draw: drawEcharts, scripts: ['echarts/dist/echarts.min.js'] },
  chartjs: {
    draw: drawChartjs,
    scripts: ['chart.js/dist/chart.umd.js', 'chartjs-plugin-datalabels/dist/chartjs-plugin-datalabels.min.js'],
  },
  plotly: { draw: drawPlotly, scripts: ['plotly.js-basic-dist-min/plotly-basic.min.js'] },
  vegalite: { draw: drawVegaLite, scripts: ['vega/build/vega.min.js', 'vega-lite/build/vega-lite.min.js'] },
  apexcharts: { draw: drawApexcharts, scripts: ['apexcharts/dist/apexcharts.min.js'] },
};
