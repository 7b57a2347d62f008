/** Editors, diffs and terminals. */
import { code, identifiers, log, terminal as session, testRun, tree } from '../../../../test/corpus/listings.js';
import { escaped } from '../../../../test/corpus/look.js';
import { when } from './library-kits.js';

function coloured({ random, theme, inline }, rate) {
  const palette = [...random.times(5, theme.colour), theme.ink, theme.ink, theme.muted];
  const slants = palette.map(() =>
    random.weighted([
      [8, ''],
      [1.5, 'font-style:italic'],
      [1, 'font-weight:700'],
    ]),
  );
  return (line) =>
    line
      .split(/(\p{L}[\p{L}\d_]*|[\u2500-\u259f]+)/u)
      .map((piece, at) => {
        if (at % 2 === 0) return escaped(piece);
        if (/[\u2500-\u259f]/.test(piece)) return `<span data-ink="rule">${piece}</span>`;
        const kind = (piece.length + piece.codePointAt(0)) % palette.length;
        return `<span style="color:${palette[kind]};${slants[kind]}">${inline.sometimes(piece, rate)}</span>`;
      })
      .join('');
}

export function editor(look, { height }) {
  const { random, theme, words, art, inline, fonts, size } = look;
  const { int, pick, chance, between, times } = random;
  const pitch = Math.round(size * between(1.15, 1.65));
  const count = Math.ceil(height / pitch);
  const paint = coloured(look, pick([0.02, 0.06, 0.12]));
  const [first, numbered, guides, dots, folds, diff] = [
    pick([1, 1, int(1, 1200)]),
    chance(0.8),
    chance(0.5),
    chance(0.15),
    chance(0.5),
    chance(0.15),
  ];
  const gutter = `width:${String(first + count).length * 0.6 + between(0.4, 1.5)}em;flex:none;text-align:right;color:${pick([theme.muted, theme.tone(0.3), theme.colour()])};background:${pick(['none', theme.tone(0.06)])};padding-right:${int(2, 8)}px;${when(chance(0.3), `border-right:1px solid ${theme.line}`)}`;
  const foldMark = pick([art.fold, (...look) => art.named(/(chevron|triangle)-(down|right)/, ...look)]);
  const dotted = (html) =>
    html.replaceAll(
      /(?<=>[^<]*) (?=[^>]*<)/g,
      `<span style="position:relative"> <i data-ink="caret" style="position:absolute;left:45%;top:50%;width:.11em;height:.11em;background:${theme.tone(0.25)}"></i></span>`,
    );
  const own = times(4, () => code({ random, tokens: words.tokens }).lines).flat();
  const lines = (chance(0.25) ? own : words.codeLines(count)).map((line, at) => {
    const indent = /^ */.exec(line)[0];
    const lead = dots
      ? `<span data-ink="caret" style="color:${theme.tone(0.3)}">${'·'.repeat(indent.length)}</span>`
      : indent.replaceAll(
          / {4}| {2}/g,
          (step) =>
            when(
              guides,
              `<i data-ink="rule" style="position:absolute;height:${pitch}px;border-left:1px ${first % 3 ? 'solid' : 'dotted'} ${theme.line}"></i>`,
            ) + step,
        );
    const comment = when(
      words.chinese && chance(0.25),
      `<span style="color:${theme.muted}"> // ${words.sentence()}</span>`,
    );
    const change = diff ? pick('+-   ') : '';
    const ground = { '+': '#2ea04330', '-': '#f8514930' }[change] ?? when(chance(0.05), theme.tint());
    const fold =
      folds && /[{:([]$/.test(line)
        ? foldMark(Math.round(size * 0.8), `color:${theme.muted}`)
        : when(chance(0.03), art.icon(size, `color:${theme.colour()}`));
    const body = line.trim() && chance(0.04) ? inline.squiggle(escaped(line.trim())) : paint(line.trim());
    return `<div class="across" style="height:${pitch}px;background:${ground}">${when(numbered, `<div style="${gutter}">${first + at}</div>`)}<div class="across" style="width:${folds ? 1.3 : 0.9}em;flex:none">${fold}</div><div>${change}${lead}${dots ? dotted(body) : body}${when(chance(0.06), inline.caret())}${comment}</div></div>`;
  });
  const ruler = when(
    chance(0.25),
    `<i data-ink="rule" style="position:absolute;top:0;bottom:0;left:${int(20, 60)}ch;width:1px;background:${theme.line}"></i>`,
  );
  const minimap = when(
    chance(0.2),
    `<div data-layer style="position:absolute;right:0;top:0;bottom:0;width:70px;overflow:hidden;background:${theme.ground}"><div data-ink="picture">${words
      .codeLines(120)
      .map(
        (line) =>
          `<div style="height:2px;margin:0 0 ${first % 2}px ${line.search(/\S|$/)}px;width:${line.trim().length}px;opacity:.6;background:repeating-linear-gradient(90deg,${theme.colour()} 0 ${int(2, 7)}px,#0000 0 8px,${theme.ink} 0 ${int(9, 15)}px)"></div>`,
      )
      .join('')}</div></div>`,
  );
  return `<div style="font:${size}px/${pitch}px ${fonts.mono};white-space:pre">${ruler}${lines.join('')}${minimap}</div>`;
}

export function terminal(look, { height }) {
  const { random, theme, words, art, inline, fonts, size } = look;
  const { int, pick, chance, between, times } = random;
  const pitch = Math.round(size * between(1, 1.35));
  const paint = coloured(look, 0.03);
  const plain = (line) => escaped(line).replaceAll(/[\u2500-\u259f]+/g, '<span data-ink="rule">$&</span>');
  const listing = () =>
    pick([session, log, testRun, tree, identifiers])({ random, tokens: words.tokens }).lines.map(
      chance(0.5) ? paint : plain,
    );
  const grid = () => {
    const [bar, rule] = pick([
      ['│', '├─┼┤'],
      ['|', '+-++'],
      [' ', ' -  '],
      ['║', '╠═╬╣'],
    ]);
    const widths = times(int(2, 5), () => int(6, 14));
    const across = rule[0] + widths.map((width) => rule[1].repeat(width + 2)).join(rule[2]) + rule[3];
    const row = () =>
      `${bar} ${widths.map((width) => pick([words.number, words.tokens.word])().slice(0, width).padEnd(width)).join(` ${bar} `)} ${bar}`;
    return [across, row(), across, ...times(int(1, 4), row), across].map(plain);
  };
  const segment = () =>
    `<span style="display:inline-block;color:${theme.ground};background:${theme.colour()};padding:0 1em 0 .5em;clip-path:polygon(0 0,calc(100% - .6em) 0,100% 50%,calc(100% - .6em) 100%,0 100%)">${words.tokens.word()}</span>`;
  const prompt = () => [
    `${pick([() => `${words.tokens.windowsPath()}&gt;`, () => `${pick('$❯➜#%λ')} `, () => `${times(int(1, 3), segment).join('')} `])()}${words.tokens.word()} ${words.tokens.flag()} ${when(chance(0.5), inline.caret(chance(0.7)))}`,
    ...times(int(0, 1), () => ' '),
  ];
  const messages = () =>
    times(
      int(2, 5),
      () =>
        `${pick(['', '', `${words.symbol()} `, `${art.icon(size)} `, `[${words.tokens.time()}] `, `${inline.selected(' FAIL ')} `])}${chance(0.15) ? inline.selected(words.sentence()) : inline.sometimes(words.sentence(), 0.1)}`,
    );
  const carets = () => [
    plain(`  ${int(1, 99)} | ${words.codeLines(1)[0]}`),
    ' '.repeat(int(4, 20)) + pick('^~=-_.*#').repeat(int(1, 30)),
  ];
  const lines = [];
  while (lines.length * pitch < height)
    lines.push(
      ...random.weighted([
        [3, listing],
        [1, grid],
        [3, prompt],
        [words.chinese ? 6 : 2, messages],
        [1, carets],
      ])(),
    );
  return `<div style="font:${pick([400, 400, 400, 700])} ${size}px/${pitch}px ${fonts.mono};white-space:pre;padding:${int(0, 10)}px">${lines.map((line) => `<div style="height:${pitch}px">${line}</div>`).join('')}</div>`;
}
