/** What happens to a few words inside a line: underlines, squiggles, strikes, carets, selections and badges. */
import { hsl } from './look.js';

export function createInline({ random, theme, words, size }) {
  const { int, pick, chance, weighted, between } = random;
  const underline = (text, style = '') =>
    `<span data-decoration="underline" style="text-decoration:underline ${pick(['solid', 'solid', 'solid', 'solid', 'dotted', 'dashed'])};text-underline-offset:${pick(['auto', '1px', '2px', '3px'])};text-decoration-skip-ink:${pick(['auto', 'none'])};${style}">${text}</span>`;
  const strike = (text) =>
    `<span data-decoration="strike" style="text-decoration:line-through ${pick(['', '', '', theme.error])};color:${pick(['inherit', theme.muted, theme.error])}">${text}</span>`;
  const squiggle = (text) => {
    const colour = pick([theme.error, theme.error, '#f00', hsl(int(35, 220), 75, 48)]);
    if (chance(0.3))
      return `<span data-decoration="squiggle" style="text-decoration:underline wavy ${colour} 1px;text-decoration-skip-ink:none">${text}</span>`;
    const [period, height] = [pick([4, 4, 6, 6, 8]), pick([3, 3, 4])];
    const wave = `<svg xmlns="http://www.w3.org/2000/svg" width="${period}" height="${height}"><path d="M0 ${height - 0.5}L${period / 2} .5L${period} ${height - 0.5}" fill="none" stroke="${colour}" stroke-width="${between(0.8, 1.3)}"/></svg>`;
    return `<span style="position:relative">${text}<i data-ink="squiggle" style="position:absolute;left:0;right:0;bottom:${int(-2, 1)}px;height:${height}px;background:url(data:image/svg+xml;base64,${btoa(wave)})"></i></span>`;
  };
  const caret = (block = false) => {
    const shape = block
      ? pick([
          'width:.6em;height:1.15em',
          'width:.6em;height:1.15em;background:none;box-shadow:inset 0 0 0 1px',
          'width:.6em;height:3px',
        ])
      : `width:${pick([1, 1, 2])}px;height:1.25em;margin-left:-1px`;
    return `<span style="position:relative"><i data-ink="caret" style="position:absolute;left:0;bottom:0;background:${pick([theme.ink, theme.ink, theme.accent])};${shape}"></i></span>`;
  };
  const selected = (text) =>
    `<span style="${pick([`background:${theme.tint()}`, `background:${theme.tint()}`, `background:${theme.accent};color:#fff`, `background:${theme.colour()};color:${theme.ground}`, `background:${theme.tone(0.12)};outline:1px solid ${theme.muted}`])}">${text}</span>`;
  return {
    underline,
    strike,
    squiggle,
    caret,
    selected,
    link: (text) =>
      chance(0.6) ? underline(text, `color:${theme.accent}`) : `<span style="color:${theme.accent}">${text}</span>`,
    badge: (text) =>
      `<span style="display:inline-block;white-space:pre;line-height:1.4;font-size:${Math.max(10, size * 0.82)}px;padding:0 ${int(4, 8)}px;border-radius:${pick([3, 99, 99])}px;${pick([`background:${theme.tint()};color:${theme.colour()}`, `background:${theme.colour()};color:${theme.ground}`])}">${text}</span>`,
    /** A label with its menu accelerator. */
    accelerated: (text) =>
      `<span>${words.chinese ? `${text}(${underline(pick('ABCEFGHILNOPQRSTVWY'))})` : text.replace(/^[A-Z]|(?<=^\w{2})\w/, (letter) => underline(letter))}</span>`,
    /** Leaves the text alone but for a share of `rate`. */
    sometimes: (text, rate) =>
      chance(rate)
        ? weighted([
            [3, underline],
            [3, squiggle],
            [2, strike],
            [3, selected],
            [1.5, (inner) => inner + caret()],
          ])(text)
        : text,
  };
}
