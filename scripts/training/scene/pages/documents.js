/** Articles, ruled forms and vertical Chinese, on screen or on paper. */
import { when } from './library-kits.js';

export function article({ random, theme, words, art, inline, fonts, size }, { width, height }) {
  const { int, pick, chance, times, weighted, between } = random;
  const phrase = () =>
    weighted([
      [12, () => inline.sometimes(words.sentence(), 0.08)],
      [1.5, () => `${inline.link(words.label())} `],
      [1, () => `<b>${words.label()}</b> `],
      [1, () => `<i>${words.sentence()}</i>`],
      [
        0.6,
        () =>
          `<span style="font-family:${fonts.mono};background:${theme.tone(0.08)};padding:1px 3px">${words.token()}</span> `,
      ],
      [0.8, () => `${words.label()}<${pick(['sup', 'sup', 'sub'])}>${int(1, 20)}</sub></sup> `],
      [0.4, () => `<span style="color:${theme.error}">${words.sentence()}</span>`],
    ])();
  const indent = pick([0, 0, 2]);
  const block = () =>
    weighted([
      [6, () => `<div style="text-indent:${indent}em">${times(int(2, 6), phrase).join('')}</div>`],
      [
        2,
        () =>
          `<div style="font-size:${pick([1.2, 1.4, 1.8, 2.4, 3.2])}em;line-height:1.2;font-weight:${pick([400, 700, 700])};letter-spacing:${pick([0, 0, 0.1, 0.4])}em;text-align:${pick(['left', 'center'])};color:${pick(['inherit', 'inherit', theme.error, theme.accent])}">${words.label()}</div>`,
      ],
      [
        2,
        () => {
          const bullet = pick(['•', '•', '-', '◦', '1.', '（一）', '①', 'a)']);
          return times(int(2, 4), () => `<div style="padding-left:1em">${bullet} ${phrase()}</div>`).join('');
        },
      ],
      [
        0.5,
        () =>
          times(
            3,
            () =>
              `<div style="white-space:pre;overflow:hidden">${words.label()} ${pick('.·…').repeat(int(8, 30))} ${int(1, 200)}</div>`,
          ).join(''),
      ],
      [0.7, () => art.picture(int(90, 260), int(60, 150))],
      [0.6, () => `<div style="border-top:${int(1, 3)}px solid ${pick([theme.line, theme.ink, theme.error])}"></div>`],
    ])();
  const columns = width > size * 36 && chance(0.5) ? 2 : 1;
  const column = () =>
    `<div style="flex:1;min-width:0;overflow:hidden">${times(Math.ceil(height / size / 3.5), () => `<div style="margin-bottom:${size * 0.5}px">${block()}</div>`).join('')}</div>`;
  return `<div style="display:flex;gap:${between(1.3, 3)}em;padding:${int(6, 30)}px;line-height:${between(1.12, 1.9)};text-align:${pick(['left', 'justify'])}">${times(columns, column).join('')}</div>`;
}

/** An invoice or an official form: full rules, merged cells, and headings that stand upright. */
export function ruledForm({ random, theme, words, fonts, size }, { width, height }) {
  const { int, pick, chance, times } = random;
  const printed = pick([theme.ink, theme.ink, theme.ink, '#9a5b34', '#2f7d5b']);
  const columns = Math.max(2, Math.round(width / size / int(5, 9)));
  const style = `border:${pick([1, 1, 1, 2])}px ${pick(['solid', 'solid', 'solid', 'dashed'])} ${printed};padding:${int(0, 6)}px ${int(1, 6)}px;overflow:hidden;text-align:${pick(['left', 'center', 'right'])}`;
  const cell = () => {
    if (words.chinese && chance(0.05))
      return `<td style="${style};color:${printed}"><div style="writing-mode:vertical-rl;white-space:pre;margin:auto;letter-spacing:${pick([0, 0.3])}em">${words.hanProse(1).slice(0, int(3, 4))}</div></td>`;
    const inner = random.weighted([
      [3, () => `<span style="color:${printed}">${words.label()}</span>`],
      [
        4,
        () =>
          `<span style="white-space:pre;font-family:${columns % 2 ? fonts.mono : 'inherit'}">${words.number()}</span>`,
      ],
      [1, words.value],
      [1.5, () => '&nbsp;'],
    ])();
    return `<td colspan="${chance(0.12) ? 2 : 1}" style="${style}">${inner}</td>`;
  };
  const blank = () =>
    `${words.label()}: <span style="display:inline-block;min-width:6em;border-bottom:1px solid;line-height:1.1">${when(chance(0.7), words.value())}</span> `;
  return `<div style="padding:${int(6, 30)}px"><div style="text-align:center;font-size:1.7em;color:${printed}">${words.label()}</div><div style="margin:6px 0">${times(2, blank).join('')}</div><table style="border-collapse:collapse;table-layout:fixed;width:100%;font:inherit;color:inherit;line-height:1.2">${times(Math.ceil(height / size / 1.7), () => `<tr>${times(columns, cell).join('')}</tr>`).join('')}</table></div>`;
}

export function vertical({ random, words, size }, { width, height }) {
  const { int, pick, between, times } = random;
  const zoom = pick([1, 1, 1.4, 2]);
  const [pitch, ruled] = [between(1.35, 2.3), pick([0, 0, 1])];
  const columns = times(
    Math.ceil(width / size / pitch),
    () =>
      `<div style="white-space:pre;overflow:hidden;border-left:${ruled}px solid;padding-top:${pick([0, 0, 1, 2])}em">${words.hanProse(int(1, 7))}</div>`,
  );
  return `<div style="writing-mode:vertical-rl;width:${width}px;height:${height}px;padding:12px;line-height:${pitch};letter-spacing:${pick([0, 0, 0.1, 0.25, 0.4])}em;font-size:${zoom}em">${columns.join('')}</div>`;
}

/** A few lines, or a lone sign, with much ground round them: a close crop, a slide or a banner. */
export function sparse({ random, theme, words, art, inline, fonts }, { height }) {
  const { int, pick, chance, times, between } = random;
  const onPhoto = chance(0.2);
  const usual = pick([11, 13, 16, 18, 22, 26, 32, 40]);
  const line = () => {
    const text = pick([
      words.value,
      words.value,
      words.label,
      words.sentence,
      words.token,
      words.symbol,
      () => int(0, 9),
    ])();
    const style = `font:${pick(['', '', '', 'italic', '700'])} ${chance(0.8) ? usual : int(10, 56)}px ${pick([fonts.sans, fonts.sans, fonts.mono])}`;
    return `<div style="position:relative;white-space:pre;margin:${between(0.1, 1.5)}em 0 0 ${pick([8, 8, int(0, 150)])}px;${style};color:${onPhoto ? '#fff' : pick([theme.ink, theme.ink, theme.muted, theme.colour()])}">${inline.sometimes(text, 0.2)}</div>`;
  };
  const photo = `<div data-ink="picture" style="position:absolute;inset:0;background:${art.photo()};filter:brightness(.6)"></div>`;
  return when(onPhoto, photo) + times(Math.ceil(height / usual / 2), line).join('');
}

/** Lines that start with a sign which could pass for an icon or a rule. */
export function numbered({ random, theme, words, size }, { height }) {
  const { int, pick, between, times } = random;
  const circled = () => String.fromCodePoint(0x2460 + int(0, pick([4, 8, 19])));
  const sign = () => pick([circled, circled, circled, () => pick([...'一一二三十-—–_']), words.tokens.dunder])();
  const gap = pick(['', ' ', ' ', '   ']);
  const line = () =>
    `<div>${sign()}${gap}${pick([words.label, words.label, words.sentence])()}${gap}${when(random.chance(0.4), sign() + words.label())}</div>`;
  return `<div style="padding:${int(6, 30)}px;white-space:pre;line-height:${between(1.2, 2)};color:${theme.ink}">${times(Math.ceil(height / size), line).join('')}</div>`;
}
