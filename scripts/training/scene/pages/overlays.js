/** What is put on a finished page: marks, notes, highlighter, seals and watermarks, as steps for a canvas. */
import { hsl, SONG } from './look.js';

const polyline = (points) => `M${points.map((point) => point.join(' ')).join('L')}`;
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const penColour = ({ int, weighted }) =>
  weighted([
    [3, '#f00'],
    [5, hsl(int(-10, 12), int(75, 100), int(42, 60))],
    [2.2, hsl(int(15, 330), int(80, 100), int(40, 55))],
  ]);

function arrow({ between, chance }, [x1, y1], [x2, y2], colour, width) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const head = Math.min(length / 2, width * between(2.5, 4) + between(3, 10));
  const at = (back, aside) => [
    x2 + ((x1 - x2) * back + (y1 - y2) * aside) / length,
    y2 + ((y1 - y2) * back - (x1 - x2) * aside) / length,
  ];
  if (chance(0.35))
    return [
      {
        path: polyline([
          [x1, y1],
          at(head * 0.85, head * 0.22),
          at(head, head * 0.5),
          [x2, y2],
          at(head, -head * 0.5),
          at(head * 0.85, -head * 0.22),
        ]),
        fill: colour,
      },
    ];
  const closed = chance(0.6);
  const bend = chance(0.2) ? `Q${at(length / 2, length * between(-0.2, 0.2)).join(' ')} ` : 'L';
  return [
    { path: `M${x1} ${y1}${bend}${at(closed ? head * 0.8 : 0, 0).join(' ')}`, stroke: colour, width },
    {
      path: polyline([at(head, head * 0.45), [x2, y2], at(head, -head * 0.45)]),
      [closed ? 'fill' : 'stroke']: colour,
      width,
    },
  ];
}

function mark(random, target, colour) {
  const { between, pick, times, weighted } = random;
  const width = pick([1.5, 2, 2, 2, 3, 3, 4, 5]);
  const [left, top] = [target.x - between(2, 16), target.y - between(2, 11)];
  const [right, bottom] = [
    target.x + target.width + between(2, 30),
    target.y + target.height + pick([between(2, 11), between(2, 11), between(10, 70)]),
  ];
  const [x, y, rx, ry] = [(left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2];
  const loop = (wobble) => {
    const [start, phase] = [between(0, 6), between(0, 6)];
    return polyline(
      times(wobble ? 68 : 61, (step) => {
        const [angle, swell] = [
          start + (step * Math.PI) / 30,
          1.15 + wobble * (Math.sin(step / 6 + phase) + step / 40),
        ];
        return [x + rx * swell * Math.cos(angle), y + ry * swell * 1.1 * Math.sin(angle)];
      }),
    );
  };
  const stroked = (path, corner = 'round') => [{ path, stroke: colour, width, corner }];
  const [radius, base, slope] = [
    pick([0, 0, 0, 3, 7]),
    target.y + target.height + between(0, 4),
    pick([0, between(-0.02, 0.02)]),
  ];
  return weighted([
    [
      5,
      () =>
        stroked(
          `M${left + radius} ${top}H${right - radius}Q${right} ${top} ${right} ${top + radius}V${bottom - radius}Q${right} ${bottom} ${right - radius} ${bottom}H${left + radius}Q${left} ${bottom} ${left} ${bottom - radius}V${top + radius}Q${left} ${top} ${left + radius} ${top}z`,
          'miter',
        ),
    ],
    [1.2, () => stroked(loop(0))],
    [1.2, () => stroked(loop(between(0.03, 0.1)))],
    [
      1.5,
      () =>
        stroked(
          polyline(
            times(20, (step) => [
              left + (step * rx) / 10,
              base + (slope * step * rx) / 10 + (slope ? Math.sin(step / 2.5) : 0),
            ]),
          ),
        ),
    ],
    [
      3.5,
      () => {
        const [angle, length] = [between(0, 6.3), between(35, 170)];
        const tip = [x + rx * Math.cos(angle), y + ry * Math.sin(angle)];
        return arrow(
          random,
          [tip[0] + length * Math.cos(angle), tip[1] + length * Math.sin(angle)],
          tip,
          colour,
          width,
        );
      },
    ],
  ])();
}

function seal(random, page) {
  const { between, int, pick, chance } = random;
  const [x, y, radius, turn] = [
    between(40, page.width - 40),
    between(40, page.height - 40),
    between(42, 95),
    between(-0.5, 0.5),
  ];
  const fill = chance(0.85) ? hsl(int(-12, 8), int(60, 95), int(45, 62)) : hsl(int(215, 270), 65, 45);
  const [font, wide] = [`${pick([400, 700])} ${radius * 0.25}px '${pick(SONG)}'`, pick([1, 1, 1.35])];
  const ring = { stroke: fill, width: radius * between(0.025, 0.06), x, y, turn };
  if (chance(0.2))
    return [
      { ...ring, path: `M${-radius} ${-radius * 0.35}h${radius * 2}v${radius * 0.7}h${-radius * 2}z` },
      {
        text: pick(['PAID', 'COPY', 'VOID', '已审核', '作废', '现金收讫']),
        font: `700 ${radius * 0.45}px '${pick(SONG)}'`,
        fill,
        x,
        y,
        turn,
      },
    ];
  const name = [
    ...(chance(0.85) ? page.words.hanProse(3).replaceAll(/\P{L}/gu, '') : page.words.tokens.constant()),
  ].slice(0, int(9, 14));
  const letters = name.map((text, at) => {
    const angle = (at / (name.length - 1) - 0.5) * 4.2 + (wide === 1 ? turn : 0);
    return {
      text,
      font,
      fill,
      x: x + Math.sin(angle) * radius * (wide - 0.23),
      y: y - Math.cos(angle) * radius * 0.77,
      turn: angle,
    };
  });
  const centre =
    wide === 1
      ? { text: '★', font: `${radius * 0.7}px 'DejaVu Sans'` }
      : { text: random.string('0123456789', 15), font: `${radius * 0.19}px 'Liberation Sans'` };
  return [
    { ...ring, turn: 0, path: `M${-radius * wide} 0a${radius * wide} ${radius} 0 1 1 0 .01z` },
    ...letters,
    { ...centre, fill, x, y, turn },
    {
      text: pick(['发票专用章', '合同专用章', '财务专用章']),
      font: `${radius * 0.2}px '${pick(SONG)}'`,
      fill,
      x,
      y: y + radius * 0.55,
      turn: 0,
    },
  ];
}

function watermark({ between, pick, times }, page) {
  const [size, turn, text] = [
    pick([14, 16, 20, 28, 44, 80]),
    pick([-1, -1, -1, 1]) * between(0.3, 0.8),
    `${page.words.plain()} ${pick(['', page.words.tokens.date(), page.words.plain()])}`,
  ];
  const [across, down, fill] = [
    size * (text.length * 0.7 + between(2, 7)),
    size * between(5, 9),
    pick(['#888', '#888', '#888', '#d44', '#48c']),
  ];
  const columns = Math.ceil(page.width / across) + 1;
  return times(columns * Math.ceil(page.height / down + 1), (at) => ({
    text,
    font: `${size}px ${page.fonts.sans}`,
    fill,
    turn,
    x: (at % columns) * across + size,
    y: Math.floor(at / columns) * down,
  }));
}

/** Notes in places that are free of `boxes`, as HTML, and where they are. */
export function composeNotes(random, page, boxes, colour) {
  const { int, pick, times } = random;
  const size = int(14, 26);
  const tries = times(25, () => {
    const text = page.words.label() + pick(['', '!', '?', ` ${page.words.label()}`]);
    return {
      text,
      x: int(0, page.width - 60),
      y: int(0, page.height - 30),
      width: text.length * size * (page.words.chinese ? 1 : 0.6),
      height: size * 1.3,
    };
  });
  const notes = [];
  for (const note of tries)
    if (notes.length < 3 && ![...boxes, ...notes].some((box) => overlap(box, note))) notes.push(note);
  const font = `${pick([400, 400, 700])} ${size}px '${pick(['Liberation Sans', 'Inter', 'Noto Sans CJK SC', 'DejaVu Sans', 'Comic Neue', 'Open Sans'])}','Noto Sans CJK SC'`;
  return {
    notes,
    html: notes
      .map(
        ({ text, x, y }) =>
          `<div data-note style="position:absolute;left:${x}px;top:${y}px;white-space:pre;color:${colour};font:${font}">${text}</div>`,
      )
      .join(''),
  };
}

/** Layers of `{ kind, opacity, multiply, steps }`. Highlighter has no kind, as it is a fill. */
export function composeOverlays(random, page, targets, notes, colour) {
  const { int, pick, chance, between, times } = random;
  const layers = [];
  if (chance(page.paper ? 0.5 : 0.02))
    layers.push({
      kind: 'stamp',
      opacity: between(0.55, 0.95),
      multiply: true,
      worn: true,
      steps: times(int(1, 3), () => seal(random, page)).flat(),
    });
  if (chance(page.paper ? 0.15 : 0.05))
    layers.push({ kind: 'stamp', opacity: between(0.14, 0.4), steps: watermark(random, page) });
  if (targets.length === 0) return layers;
  if (!page.dark && chance(0.15)) {
    const steps = times(int(2, 5), () => pick(targets)).map(({ x, y, width, height }) => ({
      path: `M${x} ${y + height / 2}l${width} ${between(-2, 2)}`,
      width: height * between(0.9, 1.4),
      stroke: pick(['#ff0', '#ff0', '#fe4', '#7f7', '#f9d']),
    }));
    layers.push({ opacity: between(0.5, 1), multiply: true, steps });
  }
  if (colour) {
    const pointers = notes.flatMap(({ x, y, height }) =>
      arrow(random, [x - 5, y + height / 2], [x - between(35, 110), y + between(-70, 70)], colour, int(2, 4)),
    );
    layers.push({
      kind: 'mark',
      opacity: pick([1, 1, 1, 0.85]),
      steps: [
        ...pointers,
        ...times(int(2, 5), () => mark(random, pick(targets), chance(0.8) ? colour : penColour(random))).flat(),
      ],
    });
  }
  return layers;
}
