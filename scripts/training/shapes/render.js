/**
 * Renders labelled lines for train.py. Usage: tsx render.js FONT_FOLDER OUTPUT_FOLDER FIRST_SHARD LAST_SHARD
 * A shard is a row of columns. Each has its ink, then its class (two bytes), its nearness to the edge of a character,
 * and whether the type is monospaced.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeFile } from 'atomically';
import { UNREADABLE } from '../../../main/page/characters.ts';
import { SHAPE_STRIP, shapeOf, SHAPES } from '../../../main/perception/recognition/shapes.ts';
import { toStrip } from '../../../main/perception/recognition/strip.ts';
import { launchChromium } from '../../../test/corpus/browser.js';
import { createRandom } from '../../../test/corpus/random.js';
import { CHINESE, FALLBACKS, ICONS, MONOSPACED, PROPORTIONAL } from './fonts.js';
import { createTexts } from './text.js';
import { blotches, normalise, worn } from './wear.js';

const STYLES_PER_SHARD = 1000;
const LINES_PER_STYLE = 8;
const COLUMN_BYTES = SHAPE_STRIP.height + 4;
const EDGE_SPREAD = 0.8;
const JAGGED_EVERY = 32;
const SMALL_FORMS = { '◦': '○', '▪': '■', '▸': '▶', '▾': '▼' };
const HINTING = ['hintslight', 'hintfull', 'hintslight', 'hintnone'];

function chooseStyle({ pick, chance, int, between, weighted }) {
  const monospaced = chance(0.5);
  const size = weighted([
    [0.7, int(9, 10)],
    [13, int(11, 16)],
    [2, between(11, 18)],
    [3, int(17, 21)],
    [6, int(22, 36)],
  ]);
  const family = pick(monospaced ? MONOSPACED : PROPORTIONAL);
  const families = [family, pick(FALLBACKS), pick(CHINESE), ...(chance(0.5) ? ICONS : ICONS.toReversed())];
  const weight = weighted([
    [14, 400],
    [4, 700],
    [1, 500],
    [1, 300],
  ]);
  return {
    monospaced,
    size,
    font: `${chance(0.1) ? 'italic' : ''} ${weight} ${size}px ${families.map((name) => `"${name}"`).join()}`,
    // Documents and chats set code within prose, a little smaller and with room on both sides.
    code: !monospaced &&
      chance(0.3) && {
        font: `${size * between(0.8, 1)}px "${pick(MONOSPACED)}", "${families[2]}"`,
        padding: size * pick([0, 0.15, 0.2, 0.3, 0.35]),
      },
    dark: chance(0.5),
    precise: chance(0.45),
    // Any letter spacing at all turns ligatures off, as most terminals do.
    tracking: weighted([
      [12, 0],
      [4, 0.01],
      [3, size * between(-0.04, 0.08)],
    ]),
    wordSpacing: monospaced || chance(0.75) ? 1 : between(0.8, 2.6),
    slope: chance(0.07) ? between(-0.012, 0.012) : 0,
    stretch: chance(0.15) ? between(0.85, 1.15) : 1,
  };
}

/** Runs in the browser. Gives each line's ink, and the edges of its characters. */
function draw({ style, lines }) {
  const [height, baseline] = [Math.ceil(style.size * 1.75), Math.round(style.size * 1.25)];
  globalThis.pen ??= new OffscreenCanvas(2400, 80).getContext('2d', { willReadFrequently: true });
  const { pen } = globalThis;
  pen.textRendering = style.precise ? 'geometricPrecision' : 'auto';
  pen.letterSpacing = `${style.tracking}px`;
  const measure = (text) => pen.measureText(text).width;
  return lines.map(({ pieces, start, underlined }) => {
    const edges = [start];
    let left = start;
    const words = pieces.map(({ word, isCode }, i) => {
      const { font, padding = 0 } = isCode ? style.code : style;
      pen.font = font;
      left += padding;
      // Padding beside a space belongs to the space, or two spaces in a terminal would look like one.
      if (pieces[i - 1]?.word === ' ') edges[edges.length - 1] = left;
      let prefix = '';
      const spread = word === ' ' ? style.wordSpacing : 1;
      for (const character of word) edges.push(left + measure((prefix += character)) * spread);
      const placed = { word, font, left, right: edges.at(-1) };
      left = placed.right + padding;
      if (pieces[i + 1]?.word !== ' ') edges[edges.length - 1] = left;
      return placed;
    });
    const width = Math.min(pen.canvas.width, Math.ceil(edges.at(-1) * style.stretch + style.size));
    pen.resetTransform();
    pen.fillStyle = style.dark ? '#000' : '#fff';
    pen.fillRect(0, 0, width, height);
    pen.setTransform(style.stretch, style.slope, 0, 1, 0, (-style.slope * width) / 2);
    pen.fillStyle = style.dark ? '#fff' : '#000';
    for (const { word, font, left } of words) {
      pen.font = font;
      pen.fillText(word, left, baseline);
    }
    if (underlined) {
      const { left, right } = words.at(-1);
      pen.fillRect(left, baseline + Math.round(style.size * underlined), right - left, Math.ceil(style.size / 18));
    }
    const { data } = pen.getImageData(0, 0, width, height);
    const ink = new Uint8Array(width * height);
    for (let i = 0; i < ink.length; i++) {
      const [r, g, b] = [data[4 * i], data[4 * i + 1], data[4 * i + 2]];
      ink[i] = style.dark ? Math.max(r, g, b) : 255 - Math.min(r, g, b);
    }
    return { ink: ink.toBase64(), width, height, edges: edges.map((edge) => edge * style.stretch) };
  });
}

/** Cut close to the ink, give or take a row, as page analysis would. */
function cropped(random, values, width, height) {
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < 0.25) continue;
    left = Math.min(left, i % width);
    right = Math.max(right, (i % width) + 1);
    top = Math.min(top, Math.floor(i / width));
    bottom = Math.floor(i / width) + 1;
  }
  if (left >= right) return undefined;
  const slack = () =>
    random.weighted([
      [12, 0],
      [6, 1],
      [1, random.int(1, Math.ceil(height / 10))],
    ]);
  const [x, y] = [Math.max(0, left - 1), Math.max(0, top - slack())];
  const box = { x, y, width: Math.min(width, right + 1) - x, height: Math.min(height, bottom + slack()) - y };
  const ink = new Uint8Array(box.width * box.height);
  for (let row = 0, i = 0; row < box.height; row++) {
    for (let column = 0; column < box.width; column++) ink[i++] = 255 * values[(y + row) * width + x + column];
  }
  return { ink, box };
}

function toColumns(line, characters, edges, monospaced) {
  if (!line) return Buffer.alloc(0);
  const { values, width, origin, scale } = toStrip(line, SHAPE_STRIP);
  const { height } = SHAPE_STRIP;
  const columns = Buffer.alloc(width * COLUMN_BYTES);
  const places = edges.map((edge) => (edge - origin) * scale);
  const classes = characters.map((character) => SHAPES.indexOf(shapeOf(SMALL_FORMS[character] ?? character)));
  for (let x = 0, at = 0; x < width; x++, at += COLUMN_BYTES) {
    for (let y = 0; y < height; y++) columns[at + y] = Math.round(255 * values[y * width + x]);
    columns[at + height + 3] = Number(monospaced);
  }
  places.forEach((place, i) => {
    for (let x = Math.max(0, Math.round(place)); x < Math.min(width, Math.round(places[i + 1] ?? 0)); x++) {
      columns.writeUInt16LE(classes[i], x * COLUMN_BYTES + height);
    }
    if (characters[i] === ' ' && characters[i - 1] === ' ') return;
    for (let x = Math.max(0, Math.floor(place) - 3); x < Math.min(width, place + 3); x++) {
      const at = x * COLUMN_BYTES + height + 2;
      columns[at] = Math.max(columns[at], 255 * Math.exp(-(((place - x - 0.5) / EDGE_SPREAD) ** 2) / 2));
    }
  });
  return columns;
}

/** Words and spaces. The punctuation round a word of code stays in the typeface of the prose. */
function toPieces(random, text, style) {
  return text.match(/ |[^ ]+/g).flatMap((word) => {
    const [, before, code, after] =
      (style.code && random.chance(0.35) && /^(\(?)([!-~]+?)(\)?[.,:;]?)$/.exec(word)) || [];
    return code
      ? [{ word: before }, { word: code, isCode: true }, { word: after }].filter((piece) => piece.word)
      : { word };
  });
}

async function renderStyle(page, random, nextText) {
  const style = chooseStyle(random);
  const lines = random
    .times(LINES_PER_STYLE, () => ({
      text: nextText(style.monospaced),
      start: style.size / 2 + random.between(0, 1),
      underlined: random.chance(0.03) && random.between(0.06, 0.2),
    }))
    .filter(({ text }) => text && !text.endsWith('_'))
    .map((line) => ({ ...line, pieces: toPieces(random, line.text, style) }));
  const parts = (await page.evaluate(draw, { style, lines })).map(({ ink, width, height, edges }, i) => {
    const clean = normalise(new Float32Array(Buffer.from(ink, 'base64')));
    const line = cropped(random, worn(random, clean, width, style.size), width, height);
    return toColumns(line, [...lines[i].text], edges, style.monospaced);
  });
  if (random.chance(0.15)) {
    const { values, width, height } = blotches(random);
    parts.push(toColumns(cropped(random, values, width, height), [UNREADABLE], [0, width], false));
  }
  return parts;
}

const [fontFolder, output, first, last] = process.argv.slice(2);
mkdirSync(output, { recursive: true });
writeFileSync(join(output, 'shapes.json'), JSON.stringify(SHAPES));
const random = createRandom(`training ${first}`);
const nextText = await createTexts(random);
for (let shard = Number(first); shard <= Number(last); shard++) {
  const FONTCONFIG_FILE = resolve(output, 'fonts.conf');
  writeFileSync(
    FONTCONFIG_FILE,
    `<fontconfig><include>/etc/fonts/fonts.conf</include><dir>${resolve(fontFolder)}</dir>
    <match target="font"><edit name="hintstyle"><const>${HINTING[shard % HINTING.length]}</const></edit>
    <edit name="antialias"><bool>${shard % JAGGED_EVERY !== 1}</bool></edit></match>
    </fontconfig>`,
  );
  const browser = await launchChromium({ ...process.env, FONTCONFIG_FILE });
  const page = await browser.newPage();
  const parts = [];
  for (let i = 0; i < STYLES_PER_SHARD; i++) parts.push(...(await renderStyle(page, random, nextText)));
  await browser.close();
  await writeFile(join(output, `${shard}.shard`), Buffer.concat(random.shuffled(parts)));
  console.log(`Shard ${shard}: ${parts.length} lines`);
}
