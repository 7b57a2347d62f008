/** The other parts of a program's window: tables, sheets, lists, bars, menus and cards. */
import { createFields } from './forms.js';
import { when } from './library-kits.js';

export function table(look, { width, height }) {
  const { random, theme, words, art, inline, kit, size } = look;
  const { int, pick, chance, times, weighted } = random;
  const fields = createFields(look);
  const sheet = chance(0.4);
  const rich = sheet ? 0 : 1;
  const columns = times(Math.max(2, Math.round(width / size / int(5, 10))), () => ({
    align: pick(['left', 'left', 'right', 'center']),
    cell: weighted([
      [4, words.number],
      [3, words.label],
      [3, words.value],
      [rich, () => inline.badge(words.label())],
      [rich, () => inline.link(words.label())],
      [rich, () => `${art.icon(size, `color:${theme.colour()}`)} ${words.label()}`],
      [rich / 2, () => `${art.dot(size * 0.6, theme.colour())} ${words.label()}`],
      [rich * 0.7, () => kit.checkbox({ on: chance(0.4) })],
      [rich / 4, fields.button],
      [rich / 4, () => kit.switch({ on: chance(0.5) })],
    ]),
  }));
  const [padding, stripe, blanks] = [
    sheet ? `${int(0, 2)}px ${int(2, 4)}px` : `${int(1, 10)}px ${int(4, 12)}px`,
    chance(0.3),
    sheet ? pick([0, 0.2, 0.5]) : 0,
  ];
  const cell = (inner, style) =>
    `<td style="padding:${padding};overflow:hidden;border:solid ${theme.line};border-width:${sheet || width % 3 === 0 ? '1px' : '0 0 1px'};${style}">${inner}</td>`;
  const heading = `background:${theme.tone(0.07)};text-align:center`;
  const band = pick([
    `background:${theme.tone(0.05)}`,
    `background:${theme.accent};color:#fff`,
    `color:${theme.muted}`,
    '',
  ]);
  const row = (number, content, style) =>
    `<tr>${when(sheet, cell(number, `${heading};width:2.6em`))}${columns.map((column, at) => cell(content(column, at), `text-align:${column.align};${style};${when(sheet && chance(0.015), `outline:2px solid ${theme.accent};outline-offset:-1px`)}`)).join('')}</tr>`;
  const rows = times(Math.ceil(height / size / 1.5), (at) =>
    row(
      at + 2,
      (column) => when(!chance(blanks), inline.sometimes(column.cell(), 0.025)),
      when(stripe && at % 2, `background:${theme.tone(0.05)}`) ||
        when(
          chance(0.14),
          pick([
            `background:${theme.tint()}`,
            `background:${theme.accent};color:#fff`,
            `background:${theme.colour()};color:${theme.ground};font-weight:700`,
          ]),
        ),
    ),
  );
  const letters = when(
    sheet,
    row('', (_, at) => String.fromCodePoint(65 + at), heading),
  );
  const sheetTabs = when(
    sheet,
    `<div data-layer style="position:absolute;left:0;right:0;bottom:0;background:${theme.ground}">${kit.tabs(
      times(3, (at) => pick([`Sheet${at + 1}`, words.label()])),
      int(0, 2),
    )}</div>`,
  );
  return `<table style="border-collapse:collapse;table-layout:fixed;width:100%;white-space:pre;font:inherit;color:inherit">${letters}${row(1, () => words.label() + when(chance(0.25), art.named(/caret|triangle|filter/, size * 0.8)), `font-weight:700;${band}`)}${rows.join('')}</table>${sheetTabs}`;
}

/** A file tree, a side bar or a menu. */
export function list(look, { height }, menu = false) {
  const { random, theme, words, art, inline, kit, size } = look;
  const { int, pick, chance, times, between } = random;
  const fields = createFields(look);
  const pitch = Math.round(size * pick([between(1.25, 1.6), between(1.5, 2.6)]));
  const [icons, nested, boxes, text, gap] = [
    pick([0, 0.4, 1, 1]),
    !menu && chance(0.6),
    !menu && chance(0.35),
    pick([fields.label, fields.label, words.tokens.file]),
    int(2, 9),
  ];
  const branch = chance(0.3) ? art.fold : (...rest) => art.named(/(chevron|caret|triangle)-(right|down)/, ...rest);
  const shortcut = () =>
    pick([`Ctrl+${pick('CVXZQFS')}`, `${pick(['⌘', '⇧⌘', '⌥⌘'])}${pick('CVXZQFS')}`, `F${int(1, 12)}`]);
  const side = size + int(0, 4);
  return times(Math.ceil(height / pitch), () => {
    const paint = random.weighted([
      [12, ''],
      [1.4, `background:${theme.accent};color:#fff`],
      [0.7, `background:${theme.tint()}`],
      [1, `color:${theme.tone(0.38)}`],
    ]);
    const end = random.weighted([
      [5, () => ''],
      [menu ? 4 : 0.5, shortcut],
      [1.2, () => art.named(/(chevron|caret|triangle)-right/, size * 0.9)],
      [0.6, () => inline.badge(int(1, 120))],
    ])();
    const opener = when(nested, branch(Math.round(size * 0.8), `margin-left:${int(0, 3) * size}px`));
    return `<div class="across" style="height:${pitch}px;gap:${gap}px;padding:0 8px;${paint};${when(chance(0.12), `border-bottom:1px solid ${theme.line}`)}">${opener}${when(boxes, `<span style="display:flex;margin-right:${icons === 1 && pitch % 2 ? -gap : 0}px">${kit.checkbox({ on: chance(0.4) })}</span>`)}${chance(icons) ? art.icon(side, when(chance(0.3), `color:${theme.colour()}`)) : when(icons, `<i style="width:${side}px"></i>`)}<div style="flex:1;overflow:hidden">${chance(0.06) ? inline.selected(text()) : text()}</div><div>${end}</div></div>`;
  }).join('');
}

/** A title bar, a menu bar, a tool bar, a status bar or a strip of tabs. */
export function bar(look) {
  const { random, theme, words, art, size } = look;
  const { int, chance, times, weighted } = random;
  const fields = createFields(look);
  const side = size + int(0, 9);
  const row = (items, gap) =>
    `<div class="across" style="gap:${gap}px;padding:${int(2, 8)}px 8px;border-bottom:1px solid ${theme.line}">${items.map((item) => `<div class="across" style="gap:4px;flex:none">${item}</div>`).join('')}</div>`;
  const tool = () =>
    weighted([
      [7, () => art.icon(side)],
      [3, () => art.icon(side) + words.label()],
      [1, () => `<i data-ink="rule" style="width:1px;height:${side}px;background:${theme.line}"></i>`],
      [1, () => fields.field(int(60, 200))],
      [0.7, fields.button],
      [1, () => words.label() + art.named(/-down/, size * 0.8)],
    ])();
  return weighted([
    [2, () => row(times(int(4, 10), fields.label), int(12, 26))],
    [4, () => row(times(int(8, 24), tool), int(4, 16))],
    [
      2,
      () =>
        look.drawn.tabs(times(4, words.tokens.file), int(0, 3), () =>
          when(chance(0.7), art.named(/\/(x|close|xmark)\./, size)),
        ),
    ],
    [
      1,
      () =>
        row(
          [['#ff5f57', '#febc2e', '#28c840'].map((colour) => art.dot(12, colour)).join(' '), words.sentence()],
          int(20, 150),
        ),
    ],
    [
      1.5,
      () =>
        row(
          [
            art.icon(side) + words.label(),
            ...[/minus|minimize/, /square|maximize/, /\/(x|x-lg|chrome-close)\./].map((name) => art.named(name, size)),
          ],
          int(20, 50),
        ),
    ],
    [1, () => row([times(4, words.label).join(random.pick([' / ', ' › ', ' &gt; ', ' | '])), words.token()], 30)],
  ])();
}

/** Cards of a dashboard, a shop or a phone's home screen. */
export function cards({ random, theme, words, art, inline, kit, size }, { width, height }) {
  const { int, pick, chance, times, weighted } = random;
  const across = Math.max(1, Math.round(width / int(110, 260)));
  const frame = `padding:${int(6, 16)}px;overflow:hidden;border-radius:${pick([0, 4, 8, 14])}px;text-align:${pick(['left', 'center'])};${pick([`border:1px solid ${theme.line}`, 'box-shadow:0 2px 10px #0003', ''])}`;
  const part = () =>
    weighted([
      [
        2,
        () =>
          `<span style="font-size:${pick([1.3, 1.6, 2, 2.6, 3.4]) * size}px;line-height:1.15;white-space:pre;font-weight:${pick([300, 400, 700, 900])}">${pick([words.number, words.label])()}</span>`,
      ],
      [2, () => art.icon(int(20, 52), `color:${theme.colour()}`)],
      [
        1,
        () =>
          art.icon(int(28, 48), `color:#fff;padding:7px;border-radius:${pick([8, 99])}px;background:${theme.colour()}`),
      ],
      [1.6, () => art.picture(int(50, 220), int(40, 130))],
      [3, words.label],
      [2, () => `<span style="color:${theme.muted};font-size:.85em">${words.sentence()}</span>`],
      [
        1.2,
        () => `${inline.strike(words.number())} <b style="color:${theme.error};font-size:1.3em">${words.number()}</b>`,
      ],
      [1, () => inline.badge(words.label())],
      [0.7, () => kit.button(words.action(), {})],
      [
        0.5,
        () =>
          `<div style="height:6px;border-radius:3px;background:linear-gradient(90deg,${theme.accent} ${int(10, 90)}%,${theme.line} 0)"></div>`,
      ],
    ])();
  const card = () =>
    `<div style="${frame};${when(chance(0.3), `background:${pick([theme.tint(), `linear-gradient(${theme.tint()},${theme.tint()})`])}`)}">${times(int(2, 4), () => `<div style="margin-bottom:4px">${part()}</div>`).join('')}</div>`;
  return `<div style="display:grid;grid-template-columns:repeat(${across},minmax(0,1fr));gap:${int(4, 16)}px;padding:10px">${times(across * Math.ceil(height / 110), card).join('')}</div>`;
}
