/** Marks as screenshot tools and hands draw them, as SVG round a word's rectangle. */

/** The default reds of common tools, and other colours of their palettes. */
export const REDS = ['#ff0000', '#ed1c24', '#fa5151', '#ff3b30', '#e81123', '#f23c3c', '#ff2600', '#e61b1b'];
export const OTHER_PENS = ['#00d020', '#ff9500', '#ff00ff', '#ffcc00'];

const path = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
const stroked = (shape, { colour, width }) =>
  `<${shape} fill="none" stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" stroke-linecap="round"/>`;

/** A slow, uneven drift, as of a hand on a mouse. */
function drift(random, size) {
  const waves = random.times(3, (index) => [random.between(2, 5) * (index + 1), random.between(0, 6.3)]);
  return (share) => (size * waves.reduce((sum, [speed, phase]) => sum + Math.sin(speed * share * 3 + phase), 0)) / 2;
}

function roomAround(random, { left, top, right, bottom }, [least, most]) {
  const room = () => random.between(least, most) * (bottom - top);
  return { left: left - room(), top: top - room(), right: right + room(), bottom: bottom + room() };
}

function box(random, word, pen) {
  const { left, top, right, bottom } = roomAround(random, word, [0.35, 0.7]);
  const place = `x="${Math.round(left)}" y="${Math.round(top)}" width="${Math.round(right - left)}" height="${Math.round(bottom - top)}"`;
  return stroked(`rect ${place} rx="${random.pick([0, 0, 2, 6])}"`, pen);
}

function wobblyBox(random, word, pen) {
  const { left, top, right, bottom } = roomAround(random, word, [0.5, 0.7]);
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top - 2],
  ];
  const [across, down] = random.times(2, () => drift(random, 0.13 * (word.bottom - word.top)));
  const points = random.times(81, (step) => {
    const [side, share] = [Math.min(3, Math.floor(step / 20)), step === 80 ? 1 : (step % 20) / 20];
    const [[x, y], [toX, toY]] = [corners[side], corners[side + 1]];
    return [x + share * (toX - x) + across(step / 80), y + share * (toY - y) + down(step / 80)];
  });
  return stroked(`polyline points="${path(points)}"`, pen);
}

function oval(random, word, pen, { turns, wobble }) {
  const height = word.bottom - word.top;
  const [x, y] = [(word.left + word.right) / 2, (word.top + word.bottom) / 2];
  const [across, down] = [0.54 * (word.right - word.left) + 0.5 * height, random.between(1, 1.3) * height];
  const [start, waver] = [random.between(0, 6.3), drift(random, wobble * height)];
  const points = random.times(91, (step) => {
    const [angle, out] = [start + (2 * Math.PI * turns * step) / 90, waver(step / 90) + (wobble * height * step) / 60];
    return [x + (across + out) * Math.cos(angle), y + (down + out) * Math.sin(angle)];
  });
  return stroked(`polyline points="${path(points)}"`, pen);
}

/** `draw` gets a function from places along and across the arrow, counted from its tip, to those of the page. */
function arrow(random, word, draw) {
  const height = word.bottom - word.top;
  const fromBelow = random.chance(0.5);
  const angle = (fromBelow ? 1 : -1) * random.between(0.45, Math.PI - 0.45);
  const tip = [(word.left + word.right) / 2, fromBelow ? word.bottom + 1 : word.top - 1];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const place = (points) =>
    path(points.map(([along, across]) => [tip[0] + along * cos - across * sin, tip[1] + along * sin + across * cos]));
  return draw(place, random.between(4, 8) * height, random.between(0.9, 1.5) * height);
}

const mirrored = (side) => [...side, ...side.toReversed().map(([along, across]) => [along, -across])];

const solidArrow = (random, word, pen) =>
  arrow(random, word, (place, length, size) => {
    const [head, shaft] = [Math.max(size, 3.5 * pen.width), pen.width / 2];
    return `<polygon fill="${pen.colour}" points="${place(
      mirrored([
        [0, 0],
        [head, 0.42 * head],
        [head, shaft],
        [length, shaft],
      ]),
    )}"/>`;
  });

const taperedArrow = (random, word, pen) =>
  arrow(random, word, (place, length, size) => {
    const head = 1.3 * size;
    return `<polygon fill="${pen.colour}" points="${place(
      mirrored([
        [0, 0],
        [head, 0.45 * head],
        [0.85 * head, 0.2 * head],
        [length, 0.4],
      ]),
    )}"/>`;
  });

const openArrow = (random, word, pen) =>
  arrow(random, word, (place, length, size) => {
    const [bend, tip] = [random.between(-0.15, 0.15) * length, pen.width / 2];
    const barb = (side) => [tip + size * random.between(0.9, 1.1), side * size * random.between(0.45, 0.65)];
    const shaft = random.times(21, (step) => [tip + (length * step) / 20, bend * (step / 20) ** 2]);
    return (
      stroked(`polyline points="${place(shaft)}"`, pen) +
      stroked(`polyline points="${place([barb(1), [tip, 0], barb(-1)])}"`, pen)
    );
  });

function underline(random, { left, top, right, bottom }, pen) {
  const waver = drift(random, random.pick([0, 0.1]) * (bottom - top));
  const y = bottom + pen.width / 2 + random.between(0.1, 0.3) * (bottom - top);
  const points = random.times(21, (step) => [left + ((right - left) * step) / 20, y + waver(step / 60)]);
  return stroked(`polyline points="${path(points)}"`, pen);
}

function highlight(random, word) {
  const { left, top, right, bottom } = roomAround(random, word, [0.1, 0.25]);
  const place = `x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" rx="${random.pick([0, 4])}"`;
  return `<rect ${place} fill="${random.pick(['#ffff00', '#ffe600', '#ffeb3b'])}" opacity="${random.between(0.4, 0.55)}"/>`;
}

/** By the name of each manner: the shape that it is to be called, and how to draw it. */
export const MANNERS = {
  box: ['box', box],
  wobblyBox: ['box', wobblyBox],
  ellipse: ['ellipse', (...given) => oval(...given, { turns: 1, wobble: 0 })],
  loop: [
    'ellipse',
    (random, word, pen) => oval(random, word, pen, { turns: random.between(0.93, 1.15), wobble: 0.12 }),
  ],
  solidArrow: ['arrow', solidArrow],
  taperedArrow: ['arrow', taperedArrow],
  openArrow: ['arrow', openArrow],
  underline: ['underline', underline],
  highlight: ['highlight', highlight],
};

export function drawMark(random, manner, word, colour = random.pick(REDS)) {
  const width = Math.max(2, Math.round(random.between(0.15, 0.3) * (word.bottom - word.top)));
  const shadow =
    !['highlight', 'underline'].includes(manner) && random.chance(0.25)
      ? 'filter="drop-shadow(1px 2px 2px #0007)"'
      : '';
  return `<g ${shadow}>${MANNERS[manner][1](random, word, { colour, width })}</g>`;
}
