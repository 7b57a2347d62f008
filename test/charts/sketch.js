/** Draws charts as SVG, and knows where their text is, as a PDF's text layer would. */
import sharp from 'sharp';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { cellCount } from '../../main/page/characters.ts';
import { findCharts } from '../../main/perception/charts/charts.ts';

export const [BLUE, ORANGE, GREY, GREEN] = ['#4472c4', '#ed7d31', '#a5a5a5', '#3ba272'];
const INK_HEIGHT = 12;
const LETTER = 8;

export class Sketch {
  shapes = [];
  texts = [];

  constructor({ width = 720, height = 440, paper = '#fff' } = {}) {
    Object.assign(this, { width, height, paper });
  }

  add(markup) {
    this.shapes.push(markup);
    return this;
  }

  rect(x, y, width, height, fill, more = '') {
    return this.add(`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" ${more}/>`);
  }

  /** `align` is the share of its width that lies left of `x`. */
  text(text, x, y, align = 0.5, angle = 0) {
    this.texts.push({ text, x, y, align, angle });
    return this;
  }

  /** Evenly spaced ticks from the bottom up, with gridlines. Gives the height of a share of the axis. */
  axis(ticks, { left = 80, right = 600, top = 60, bottom = 360, side = 'left' } = {}) {
    const heightOf = (share) => bottom - share * (bottom - top);
    for (const [index, tick] of ticks.entries()) {
      const y = heightOf(index / (ticks.length - 1));
      if (side === 'left') this.rect(left, y - 0.5, right - left, 1, '#8886').text(tick, left - 10, y, 1);
      else this.text(tick, right + 10, y, 0);
    }
    return heightOf;
  }

  /** Gives the middle of each. */
  categories(labels, { left = 80, right = 600, y = 378 } = {}) {
    const places = labels.map((_, index) => left + ((index + 0.5) * (right - left)) / labels.length);
    for (const [index, label] of labels.entries()) this.text(label, places[index], y);
    return places;
  }

  bar(middle, from, to, fill, width = 30, more = '') {
    return this.rect(middle - width / 2, Math.min(from, to), width, Math.abs(to - from), fill, more);
  }

  line(points, stroke, more = '') {
    return this.add(`<polyline points="${points.join(' ')}" fill="none" stroke="${stroke}" stroke-width="2" ${more}/>`);
  }

  legend(entries, x = 200, y = 415) {
    for (const [index, [name, fill]] of Object.entries(entries).entries())
      this.rect(x + 120 * index, y - 6, 12, 12, fill).text(name, x + 120 * index + 18, y, 0);
    return this;
  }

  /** Shares in percent, clockwise from the top. Gives the place of each slice's middle at a radius. */
  pie(shares, fills, { x = 300, y = 220, radius = 130, hole = 0 } = {}) {
    const spot = (share, at) => [x + at * Math.sin((share * Math.PI) / 50), y - at * Math.cos((share * Math.PI) / 50)];
    const starts = shares.map((_, index) => shares.slice(0, index).reduce((sum, share) => sum + share, 0));
    for (const [index, share] of shares.entries()) {
      const arc = `A${radius} ${radius} 0 ${Number(share > 50)} 1 ${spot(starts[index] + share, radius)}`;
      this.add(
        `<path d="M${x} ${y}L${spot(starts[index], radius)}${arc}Z" fill="${fills[index]}" stroke="${this.paper}"/>`,
      );
    }
    this.add(`<circle cx="${x}" cy="${y}" r="${hole}" fill="${this.paper}"/>`);
    return (index, at) => spot(starts[index] + shares[index] / 2, at);
  }

  #svg(more = '') {
    const { width, height, paper } = this;
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${paper}"/>${this.shapes.join('')}${more}</svg>`;
  }

  /** With its text drawn, at double size, for the real OCR. */
  png() {
    const texts = this.texts.map(
      ({ text, x, y, align, angle }) =>
        `<text transform="translate(${x} ${y}) rotate(${angle})" y="5" text-anchor="${['start', 'middle', 'end'][2 * align]}">${text}</text>`,
    );
    const svg = this.#svg(`<g font-size="14" font-family="Noto Sans CJK SC">${texts.join('')}</g>`);
    return sharp(Buffer.from(svg), { density: 144 }).png().toBuffer();
  }

  async find({ jpeg = false } = {}) {
    const drawn = sharp(Buffer.from(this.#svg()));
    const pixels = await toPixels((jpeg ? sharp(await drawn.jpeg({ quality: 75 }).toBuffer()) : drawn).removeAlpha());
    const segments = this.texts.map(({ text, x, y, align }) => {
      const width = LETTER * cellCount(text);
      const [left, top] = [x - align * width, y - INK_HEIGHT / 2];
      return { text, confidence: 1, left, top, right: left + width, bottom: top + INK_HEIGHT };
    });
    return findCharts({ pixels, segments, read: async () => [], pause: async () => {} });
  }
}
