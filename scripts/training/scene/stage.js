/** Runs in the browser: shows a page, measures what is on it, and paints its overlays. All lengths are CSS pixels. */
const ruler = new OffscreenCanvas(1, 1).getContext('2d');
const WORD = /[\u2e80-\u9fff\uff00-\uffef]|[^\s\u2e80-\u9fff\uff00-\uffef]+/g;
let clips = new Map();

function intersection(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

function clipOf(element) {
  if (element === document.body) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  if (!clips.has(element)) {
    const outer = clipOf(element.parentElement);
    clips.set(
      element,
      getComputedStyle(element).overflow === 'visible' ? outer : intersection(outer, element.getBoundingClientRect()),
    );
  }
  return clips.get(element);
}

const isVisible = ({ width, height }) => width > 0 && height > 0;
const boxOf = (element) => intersection(element.getBoundingClientRect(), clipOf(element.parentElement));
const blockOf = (element) =>
  getComputedStyle(element).display === 'inline' ? blockOf(element.parentElement) : element;

/** Each word as the box from 0.8 em above its baseline to 0.2 em below it. */
function* wordsOf(node) {
  const style = getComputedStyle(node.parentElement);
  const em = Number.parseFloat(style.fontSize);
  const upright = style.writingMode !== 'horizontal-tb';
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ascent = ruler.measureText('x').fontBoundingBoxAscent;
  const range = new Range();
  for (const { index, 0: word } of node.data.matchAll(WORD)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    for (const { x, y, width, height } of range.getClientRects()) {
      yield upright
        ? { x: x + (width - em) / 2, y, width: em, height, em, upright }
        : { x, y: y + ascent - 0.8 * em, width, height: em, em, upright };
    }
  }
}

function extend(lines, word) {
  const [along, length, across] = word.upright ? ['y', 'height', 'x'] : ['x', 'width', 'y'];
  const line = lines.findLast(
    (other) => Math.abs(other[across] + other.em / 2 - word[across] - word.em / 2) < 0.6 * Math.max(word.em, other.em),
  );
  if (!line) return lines.push(word);
  const end = Math.max(line[along] + line[length], word[along] + word[length]);
  line[along] = Math.min(line[along], word[along]);
  line[length] = end - line[along];
  return lines.length;
}

function measureText(root, isOwn) {
  const [blocks, decorations] = [new Map(), []];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (parent.closest('[data-ink]') || !isOwn(parent) || !isVisible(boxOf(parent))) continue;
    const [block, kind] = [blockOf(parent), parent.closest('[data-decoration]')?.dataset.decoration];
    if (!blocks.has(block)) blocks.set(block, []);
    for (const word of wordsOf(walker.currentNode)) {
      const band = {
        x: word.x - word.em * 0.35,
        width: word.width + word.em * 0.7,
        y: word.y + word.em * (kind === 'strike' ? 0.2 : 0.75),
        height: word.em * (kind === 'strike' ? 0.6 : 0.55),
      };
      if (kind) decorations.push({ ...intersection(band, clipOf(block)), kind });
      extend(blocks.get(block), word);
    }
  }
  const lines = [...blocks].flatMap(([block, own]) =>
    own.map((line) => {
      const seen = intersection(line, clipOf(block));
      const shown = line.upright
        ? { y: seen.y, height: seen.width > line.em / 2 ? seen.height : 0 }
        : { x: seen.x, width: seen.height > line.em / 2 ? seen.width : 0 };
      return { ...line, ...shown, note: Boolean(block.closest('[data-note]')) };
    }),
  );
  return { lines: lines.filter(isVisible), decorations: decorations.filter(isVisible) };
}

/** The page and then each popup, which covers what came before it. */
globalThis.measure = () => {
  clips = new Map();
  return [document.body, ...document.querySelectorAll('[data-layer]')].map((root) => {
    const isOwn = (element) => element.closest('[data-layer],body') === root;
    const boxes = (selector, describe) =>
      [...root.querySelectorAll(selector)]
        .filter(isOwn)
        .map((element) => ({ ...boxOf(element), ...describe(element.dataset) }))
        .filter(isVisible);
    const { lines, decorations } = measureText(root, isOwn);
    return {
      cover: root === document.body ? null : boxOf(root),
      lines,
      inks: [...decorations, ...boxes('[data-ink]:not([data-ink=rule])', ({ ink }) => ({ kind: ink }))],
      controls: boxes('[data-control]', ({ control, states }) => ({
        role: control,
        states: states.split(' ').filter(Boolean),
      })),
    };
  });
};

globalThis.show = async ({ html, library, dark }) => {
  for (const sheet of document.querySelectorAll('link')) sheet.sheet.disabled = sheet.id !== library;
  Object.assign(document.documentElement, { className: '', style: `color-scheme:${dark ? 'dark' : 'light'}` });
  document.documentElement.dataset.bsTheme = dark ? 'dark' : 'light';
  document.body.innerHTML = html;
  // A picture that arrived between two shots of the page would be taken for ink.
  const sources = [...html.matchAll(/file:[^")]+/g)].map(([source]) =>
    Object.assign(new Image(), { src: source }).decode(),
  );
  document.body.getBoundingClientRect();
  await Promise.allSettled([...sources, document.fonts.ready]);
};

globalThis.paint = ({ steps, scale, width, height }) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = Object.assign(canvas.getContext('2d'), { textAlign: 'center', textBaseline: 'middle' });
  for (const step of steps) {
    pen.setTransform(scale, 0, 0, scale, (step.x ?? 0) * scale, (step.y ?? 0) * scale);
    pen.rotate(step.turn ?? 0);
    Object.assign(pen, {
      fillStyle: step.fill,
      strokeStyle: step.stroke,
      lineWidth: step.width,
      font: step.font,
      lineJoin: step.corner ?? 'round',
    });
    if (step.text) pen.fillText(step.text, 0, 0);
    else pen[step.fill ? 'fill' : 'stroke'](new Path2D(step.path));
  }
  return canvas.toDataURL().split(',')[1];
};
