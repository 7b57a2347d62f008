/** Charts and diagrams: their strokes are rules, in any colour, and never marks. */
import { when } from './library-kits.js';
import { hsl } from './look.js';

const placed = (x, y, inner, style = '') =>
  `<div style="position:absolute;left:${x}px;top:${y}px;white-space:pre;translate:-50% -50%;${style}">${inner}</div>`;
const drawing = (fills, strokes) =>
  `<svg style="position:absolute;inset:0;width:100%;height:100%">${fills}<g data-ink="rule" fill="none">${strokes}</g></svg>`;

export function chart({ random, theme, words, art, size }, { width, height }) {
  const { int, pick, chance, times, between } = random;
  const [left, right, top, bottom] = [size * 5.5, width - 20, size * 4, height - size * 3.5];
  const [count, ticks, step, type] = [
    Math.max(3, Math.round(width / size / 6)),
    int(4, 8),
    pick([1, 2, 5, 10, 20, 500, 0.5]),
    pick(['bar', 'bar', 'line', 'line', 'pie']),
  ];
  const colours = times(int(1, 3), () => hsl(int(0, 359), int(40, 85), int(40, 62)));
  const pitch = (right - left) / count;
  const x = (at) => left + pitch * (at + 0.5);
  const y = (at) => Math.round(bottom - ((bottom - top) * at) / ticks) + 0.5;
  let [fills, strokes] = ['', ''];
  let labels =
    placed(width / 2, size, words.label(), 'font-size:1.25em;font-weight:700') +
    placed(
      width / 2,
      size * 2.7,
      colours
        .map((colour) => `<div class="across" style="gap:4px">${art.dot(size * 0.75, colour)}${words.label()}</div>`)
        .join(''),
      'display:flex;gap:14px',
    );
  if (type === 'pie') {
    const radius = Math.max(20, Math.min(right - left, bottom - top) / 2.4);
    const slices = times(5, (at) => `${theme.colour()} 0 ${at === 4 ? 100 : at * 20 + int(8, 28)}%`);
    labels += placed(
      width / 2,
      height / 2 + size,
      '',
      `width:${radius * 2}px;aspect-ratio:1;border-radius:50%;background:conic-gradient(${slices})`,
    );
    return (
      labels +
      times(5, (at) =>
        placed(
          width / 2 + Math.sin(at * 1.26 + 0.6) * radius * (count % 2 ? 0.65 : 1.3),
          height / 2 + size - Math.cos(at * 1.26 + 0.6) * radius * (count % 2 ? 0.65 : 1.15),
          `${int(1, 60)}%`,
          when(count % 2, `color:${theme.ground}`),
        ),
      ).join('')
    );
  }
  const grid = chance(0.7) ? right : left;
  strokes += `<path d="M${left} ${top}V${bottom}H${right}${times(count, (at) => `M${x(at)} ${bottom}v4`).join('')}" stroke="${theme.tone(between(0.4, 1))}"/><path d="${times(ticks + 1, (at) => `M${left - 4} ${y(at)}H${type === 'bar' ? left : grid}`).join('')}" stroke="${theme.line}" stroke-dasharray="${pick(['', '', '3 3'])}"/>`;
  labels +=
    times(ticks + 1, (at) => placed(left - 7, y(at), at * step, 'translate:-100% -50%')).join('') +
    times(count, (at) =>
      placed(x(at), bottom + size, count % 2 ? 2010 + at : words.label(), `max-width:${pitch - 6}px;overflow:hidden`),
    ).join('');
  labels += placed(size, height / 2, `${words.label()} (${words.tokens.word()})`, 'writing-mode:sideways-lr');
  for (const [series, colour] of colours.entries()) {
    const values = times(count, () => y(between(0.3, ticks)));
    const thickness = (pitch * 0.7) / colours.length;
    if (type === 'bar')
      fills += values
        .map(
          (value, at) =>
            `<rect x="${x(at) - pitch * 0.35 + series * thickness}" y="${value}" width="${thickness - 1}" height="${bottom - value}" fill="${colour}"/>`,
        )
        .join('');
    else
      strokes += `<polyline points="${values.map((value, at) => `${x(at)},${value}`).join(' ')}" stroke="${colour}" stroke-width="${between(1.2, 3.5)}"/>${when(chance(0.6), values.map((value, at) => `<circle cx="${x(at)}" cy="${value}" r="3" stroke="${colour}" fill="${count % 2 ? colour : theme.ground}"/>`).join(''))}`;
    if (series === 0 && chance(0.5))
      labels += values
        .map((value, at) =>
          placed(x(at) - (type === 'bar' ? pitch * 0.35 - thickness / 2 : 0), value - size, int(1, 300)),
        )
        .join('');
  }
  return drawing(fills, strokes) + labels;
}

export function diagram({ random, theme, words, size }, { width, height }) {
  const { int, pick, chance, times, between } = random;
  const [across, down] = [Math.max(1, Math.round(width / size / 14)), Math.max(2, Math.round(height / size / 8))];
  const [ink, stroke, fill, rim] = [
    pick([theme.ink, theme.ink, theme.muted, theme.accent]),
    between(1, 2.2),
    pick([theme.tint(), theme.ground]),
    pick([theme.ink, theme.colour()]),
  ];
  const nodes = times(across * down, (at) => ({
    x: (((at % across) + 0.5) * width) / across + int(-8, 8),
    y: ((Math.floor(at / across) + 0.5) * height) / down,
    rx: size * between(3.5, 4.8),
    ry: size * between(1.3, 2.1),
  }));
  let [fills, strokes, labels] = ['', '', ''];
  for (const [at, { x, y, rx, ry }] of nodes.entries()) {
    const shape = random.weighted([
      [4, `rect x="${x - rx}" y="${y - ry}" width="${2 * rx}" height="${2 * ry}" rx="${pick([0, 0, 5, ry])}"`],
      [1, `ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}"`],
      [1, `path d="M${x - rx * 1.2} ${y}L${x} ${y - ry * 1.3}L${x + rx * 1.2} ${y}L${x} ${y + ry * 1.3}z"`],
    ]);
    fills += `<${shape} fill="${chance(0.3) ? theme.tint() : fill}"/>`;
    strokes += `<${shape} stroke="${rim}" stroke-width="${stroke}"/>`;
    labels += placed(
      x,
      y,
      words.label() + when(chance(0.25), `<br>${words.tokens.word()}`),
      `text-align:center;line-height:1.15;max-width:${rx * 1.9}px;overflow:hidden`,
    );
    const beside = (at + 1) % across > 0 && chance(0.5);
    const next = nodes[beside ? at + 1 : at + across + pick([0, 0, at % across ? -1 : 0])];
    if (!next) continue;
    const [x1, y1, x2, y2] = beside ? [x + rx, y, next.x - next.rx, next.y] : [x, y + ry, next.x, next.y - next.ry];
    const bent = !beside && chance(0.5);
    const angle = bent ? 90 : (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    strokes += `<path d="M${x1} ${y1}${bent ? pick([`V${(y1 + y2) / 2}H${x2}V${y2}`, `C${x1} ${y2} ${x2} ${y1} ${x2} ${y2}`]) : `L${x2} ${y2}`}" stroke="${ink}" stroke-width="${stroke}" stroke-dasharray="${pick(['', '', '', '5 4', '2 2'])}"/><path d="M-9 -4L0 0L-9 4" stroke="${ink}" fill="${across % 2 ? ink : 'none'}" transform="translate(${x2} ${y2}) rotate(${angle})"/>`;
    if (chance(0.5))
      labels += placed(
        (x1 + x2) / 2,
        (y1 + y2) / 2 - (beside ? size * 0.8 : 0),
        pick(['Yes', 'No', words.chinese ? '是' : 'ok', words.tokens.word()]),
        when(!beside, `background:${theme.ground}`),
      );
  }
  return drawing(fills, strokes) + labels;
}
