/** What the likenesses of programs are built from. */
import { escaped } from '../../corpus/look.js';

export const box = (style, ...children) => `<div style="${style}">${children.join('')}</div>`;
export const row = (style, ...children) => box(`display: flex; align-items: center; ${style}`, ...children);
export const each = (texts, style) => texts.map((text) => box(style, text)).join('');
export const mono = (lines, style = '') => `<pre style="${style}">${escaped(lines.join('\n'))}</pre>`;
export const windowOf = (width, ...children) =>
  box(`position: relative; margin: -14px; width: ${width}em`, ...children);
export const screen = (html, ...texts) => ({ html, text: texts.flat().join('\n') });
export const BORDER = '1px solid #8886';
export const PRIMARY = 'padding: 0.4em 1.1em; border-radius: 6px; background: #1f6feb; color: #fff';
export const OUTLINED = `padding: 0.4em 1.1em; border-radius: 6px; border: ${BORDER}`;

export const ICONS = {
  folder: '<path d="M1.5 3.5h5l1.5 2h6.5v8h-13z"/>',
  file: '<path d="M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3"/>',
  search: '<circle cx="7" cy="7" r="5"/><path d="M11 11l4 4"/>',
  bell: '<path d="M3 12h10l-1-2V6a4 4 0 00-8 0v4zM7 14h2"/>',
  chevron: '<path d="M6 4l4 4-4 4"/>',
  home: '<path d="M2 8l6-6 6 6v6h-4v-4H6v4H2z"/>',
};
export const icon = (
  name,
  size = 1.15,
) => `<svg viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-width="1.2"
  style="flex: none; width: ${size}em; height: ${size}em">${ICONS[name]}</svg>`;
export const disc = (colour, size) =>
  box(`flex: none; width: ${size}em; height: ${size}em; border-radius: 50%; background: ${colour}`);

export function grid(rows, cellStyle, rowStyle = () => '') {
  return `<table style="width: 100%">${rows
    .map(
      (cells, index) =>
        `<tr style="${rowStyle(index)}">${cells.map((cell) => `<td style="${cellStyle}">${cell}</td>`).join('')}</tr>`,
    )
    .join('')}</table>`;
}
export const tabbed = (rows) => rows.map((cells) => cells.join('\t'));
