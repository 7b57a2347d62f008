/** Small diagrams and look-alikes as SVG, each in the manner of another drawing program. */
const text = (x, y, words, colour = '#111') =>
  `<text x="${x}" y="${y}" fill="${colour}" text-anchor="middle" dominant-baseline="central">${words}</text>`;
const box = (x, y, words, style = 'fill="white" stroke="#222"', ink = undefined) =>
  `<rect x="${x - 65}" y="${y - 24}" width="130" height="48" ${style}/>${text(x, y, words, ink)}`;
const line = (path, style = '') => `<path d="${path}" fill="none" stroke="#222" stroke-width="1.5" ${style}/>`;
const arrow = (path, style = '') => line(path, `marker-end="url(#solid)" ${style}`);
const openArrow = (path) => line(path, 'marker-end="url(#open)"');
const DASHED = 'stroke-dasharray="6 4"';
const BLUE = ['fill="#4472c4" rx="8"', 'white'];
const SHADED = 'fill="url(#fade)" stroke="#6c8ebf" style="filter:drop-shadow(3px 3px 0 #ccc)"';

export const svg = (width, height, ...parts) => `<svg width="${width}" height="${height}" font-size="16"><defs>
<marker id="solid" markerWidth="12" markerHeight="12" refX="11" refY="6" orient="auto" markerUnits="userSpaceOnUse"><path d="M0 1L12 6L0 11z" fill="#222"/></marker>
<marker id="open" markerWidth="14" markerHeight="14" refX="12" refY="7" orient="auto" markerUnits="userSpaceOnUse">${line('M1 1L12 7L1 13')}</marker>
<linearGradient id="fade" x2="0" y2="1"><stop stop-color="#dae8fc"/><stop offset="1" stop-color="#7ea6e0"/></linearGradient>
<pattern id="grid" width="10" height="10" patternUnits="userSpaceOnUse"><path d="M0 .5H10M.5 0V10" stroke="#e8e8e8"/></pattern>
</defs>${parts.flat().join('')}</svg>`;

/** Each with its edges, written as `describeEdge` does. */
export const DRAWINGS = {
  'elbows, a decision and a way back': {
    markup: svg(
      560,
      400,
      [box(130, 50, 'Read order'), box(130, 340, 'Ship parcel'), box(400, 190, 'Ask buyer')],
      `<path d="M130 135L215 190L130 245L45 190z" fill="white" stroke="#222"/>${text(130, 190, 'Paid?')}`,
      [arrow('M130 74V134'), arrow('M130 245V315'), arrow('M215 190H334'), arrow('M400 166V50H196', DASHED)],
      [text(152, 275, 'yes'), text(270, 176, 'never')],
    ),
    edges: ['Read order > Paid?', 'Paid? > Ship parcel: yes', 'Paid? > Ask buyer: never', 'Ask buyer ..> Read order'],
  },
  'crossing curves between fills with no outline': {
    markup: svg(
      560,
      300,
      [
        box(90, 50, '网关', ...BLUE),
        box(90, 240, '调度器', ...BLUE),
        box(460, 50, '缓存', ...BLUE),
        box(460, 240, '数据库', ...BLUE),
      ],
      [openArrow('M161 55C270 55 280 235 388 235'), openArrow('M161 240C270 240 280 55 388 55')],
    ),
    edges: ['网关 > 数据库', '调度器 > 缓存'],
  },
  'a fork into a group, with shadows on a grid': {
    markup: svg(
      620,
      330,
      `<rect width="620" height="330" fill="url(#grid)"/>${line('M370 20H590V310H370z', DASHED)}${text(480, 38, 'Cluster')}`,
      [box(90, 175, 'Proxy', SHADED), box(480, 100, 'Billing', SHADED), box(480, 250, 'Search', SHADED)],
      [arrow('M155 175H270V100H414'), arrow('M270 175V250H414')],
    ),
    edges: ['Proxy > Billing', 'Proxy > Search'],
  },
  'icons with captions': {
    markup: svg(
      600,
      160,
      ['Phone', 'Server', 'Storage'].map(
        (name, at) =>
          `<rect x="${60 + 210 * at}" y="30" width="56" height="56" rx="6" fill="#e67e22"/><circle cx="${88 + 210 * at}" cy="58" r="14" fill="none" stroke="white" stroke-width="3"/>${text(88 + 210 * at, 104, name)}`,
      ),
      [arrow('M122 58H264'), arrow('M474 58H332')],
    ),
    edges: ['Phone > Server', 'Storage > Server'],
  },
};

/** Two senders and two receivers share one stretch of line, and one more line ends nowhere. */
export const TANGLE = svg(
  760,
  420,
  [box(90, 50, 'North'), box(90, 200, 'South'), box(660, 50, 'East'), box(660, 200, 'West')],
  [box(90, 350, 'Cellar'), box(375, 350, 'Stairs'), box(660, 350, 'Attic')],
  [line('M155 50H230V200H155'), line('M230 125H520'), arrow('M520 125V50H594'), arrow('M520 125V200H594')],
  [arrow('M90 224V325'), arrow('M155 350H309'), arrow('M440 350H594'), arrow('M375 326V220')],
);

const NAMES = ['Alpha', 'Bravo', 'Cargo', 'Delta', 'Eagle', 'Fjord'];

export const LOOK_ALIKES = {
  'a grid': svg(
    460,
    180,
    NAMES.map((name, at) => box(90 + 130 * (at % 3), 60 + 48 * Math.floor(at / 3), name)),
  ),
  'a tree': svg(
    360,
    420,
    NAMES.map(
      (name, at) => box(at === 0 ? 90 : 220, 40 + 66 * at, name) + (at === 0 ? '' : line(`M90 64V${40 + 66 * at}H155`)),
    ),
  ),
  'the steps of a wizard': svg(
    620,
    100,
    NAMES.slice(0, 3).map((name, at) => box(90 + 210 * at, 50, name, ...BLUE)),
    line('M165 50H225M375 50H435'),
  ),
  'an arrow drawn on a form': svg(
    620,
    300,
    [box(100, 240, 'Save'), box(480, 240, 'Export'), arrow('M170 240H408')],
    ['Choose what the report holds', 'Orders from the last thirty days', 'Refunds and open disputes'].map((words, at) =>
      text(200, 40 + 40 * at, words),
    ),
  ),
};
