/** Tells the text that a person sees on a page from text that is only in the file. */
import { areaOf, type Box, holdsCentreOf, intersection, overlaps, padded, scaled, wholeOf } from '../../page/box.ts';
import type { Pixels } from '../../page/pixels.ts';
import { PIXELS_PER_POINT } from './library.ts';
import { type Drawing, renderCrop } from './render.ts';
import { type PagePaint, type Paint, surveyPage, type TextRun } from './survey.ts';
import { type Character, type LayerLine, type SpeltLine, withCharacters } from './text-lines.ts';

const LEAST_SIZE = 2 * PIXELS_PER_POINT;
const SAFE_CONTRAST = 0.2;
/** Text bounds are generous, so a clip or a neighbour may shave this much off them. */
const SLACK = 2 * PIXELS_PER_POINT;
/** Past this many pairs of text and paint, drawing the page is quicker than comparing them. */
const MOST_PAIRS = 500_000;
/** Ligatures and accents add a few characters of no width. Replacement text can add any number. */
const MOST_WIDTHLESS = 4;
const LEAST_WIDTH_PER_CHARACTER = 0.18;
const PROOF_PIXELS = 1_000_000;
/** Out of 255. */
const LEAST_INK = 3;
const LEAST_CONTRAST = 16;
const TAKES_NO_INK = /^[\s\p{M}\p{Cf}]?$/u;

const inkOf = ({ box }: TextRun): Box => padded(box, -Math.min(SLACK, box.width / 4, box.height / 4));
const holds = (outer: Box, inner: Box): boolean => areaOf(intersection(outer, inner)) >= areaOf(inner) - 1;

/** Whatever of it is inside its clip, and large enough, is sure to be seen. */
function standsOut(run: TextRun, paints: Paint[]): boolean {
  const [{ order, lightness, style }, box] = [run, inkOf(run)];
  if (style === 'unpainted' || lightness === undefined) return false;
  const contrasts = (behind?: number): boolean => behind !== undefined && Math.abs(behind - lightness) >= SAFE_CONTRAST;
  for (let index = paints.length - 1; index >= 0; index--) {
    const paint = paints[index];
    if (!overlaps(paint.box, box)) continue;
    if (paint.order > order || !contrasts(paint.lightness)) return false;
    if (paint.covers && holds(paint.box, box)) return true;
  }
  return contrasts(1);
}

/** True of most pages, which then need not be drawn. */
export function isPlainlyVisible({ runs, paints }: PagePaint, lines: LayerLine[]): boolean {
  const isCrammed = ({ box, text, size }: LayerLine): boolean =>
    Math.max(box.width, box.height) < LEAST_WIDTH_PER_CHARACTER * size * (text.length - MOST_WIDTHLESS);
  return (
    runs.length * paints.length <= MOST_PAIRS &&
    !lines.some((line) => line.smallestSize < LEAST_SIZE || isCrammed(line)) &&
    runs.every((run) =>
      areaOf(run.box) === 0 ? run.style !== 'unpainted' : holds(run.clip, inkOf(run)) && standsOut(run, paints),
    )
  );
}

/** The page drawn with its text and without. Text is seen where the two differ. */
class Proof {
  readonly #zoom: number;
  readonly #page: Pixels;
  readonly #backdrop: Pixels;

  constructor(drawing: Drawing, box: Box) {
    this.#zoom = Math.min(1, Math.sqrt(PROOF_PIXELS / areaOf(box)));
    this.#page = renderCrop(drawing, { box, zoom: this.#zoom });
    this.#backdrop = renderCrop(drawing, { box, zoom: this.#zoom, withoutText: true });
  }

  /** A plain fill must also differ from the backdrop, since the ink in its box may be that of other text. */
  shows({ box, colour }: Character, isPlainFill: boolean): boolean {
    const { x, y, width, height } = intersection(padded(scaled(box, this.#zoom), 1), wholeOf(this.#page));
    const [page, backdrop] = [this.#page.data, this.#backdrop.data];
    for (let row = y; row < y + height; row++) {
      const start = (row * this.#page.width + x) * 3;
      for (let at = start; at < start + width * 3; at++) {
        if (Math.abs(page[at] - backdrop[at]) < LEAST_INK) continue;
        if (!isPlainFill || Math.abs(255 * (colour[at % 3] ?? 0) - backdrop[at]) >= LEAST_CONTRAST) return true;
      }
    }
    return false;
  }
}

/** Finds the runs that drew a character, by where it starts. */
function indexRuns(runs: TextRun[]): (character: Character) => TextRun[] {
  const keyOf = (x: number, y: number): number => Math.round(x) * 2 ** 20 + Math.round(y);
  const places = new Map<number, { run: TextRun; unicode: number }[]>();
  for (const run of runs) {
    for (const { x, y, unicode } of run.glyphs ?? []) {
      places.set(keyOf(x, y), [...(places.get(keyOf(x, y)) ?? []), { run, unicode }]);
    }
  }
  return ({ x, y, text }) => {
    // The two positions were rounded differently on their way here.
    const near = new Set([-0.05, 0.05].flatMap((across) => [-0.05, 0.05].map((down) => keyOf(x + across, y + down))));
    const found = [...near].flatMap((key) => places.get(key) ?? []);
    const same = found.filter(({ unicode }) => unicode === text.codePointAt(0));
    return (same.length > 0 ? same : found).map(({ run }) => run);
  };
}

function splitLine(line: SpeltLine, seen: boolean[]): { line: SpeltLine; seen: boolean }[] {
  const starts = [...seen.keys()].filter((index) => seen[index] !== seen[index - 1]);
  if (starts.length === 1) return [{ line, seen: seen[0] }];
  return starts.map((start, index) => ({
    line: withCharacters(line, line.characters.slice(start, starts[index + 1])),
    seen: seen[start],
  }));
}

export function sortByVisibility(
  drawing: Drawing,
  bounds: Box,
  lines: SpeltLine[],
): { visible: SpeltLine[]; hidden: SpeltLine[] } {
  const { runs, paints } = surveyPage(drawing, bounds, true);
  const runsOf = indexRuns(runs);
  const coversOver = new Map(
    runs.map((run) => [
      run,
      paints.filter((paint) => paint.covers && paint.order > run.order && overlaps(paint.box, run.box)),
    ]),
  );
  const evident = new Set(
    runs.length * paints.length <= MOST_PAIRS ? runs.filter((run) => standsOut(run, paints)) : [],
  );
  let proof: Proof | undefined;

  function isSeen(character: Character, drawnBy: TextRun[]): boolean {
    const exposed = drawnBy.filter(
      (run) =>
        run.style !== 'unpainted' &&
        (run.size ?? 0) >= LEAST_SIZE &&
        holdsCentreOf(run.clip, character.box) &&
        !coversOver.get(run)?.some((cover) => holdsCentreOf(cover.box, character.box)),
    );
    if (drawnBy.length > 0 && exposed.length === 0) return false;
    if (drawnBy.length === 1 && evident.has(drawnBy[0])) return true;
    proof ??= new Proof(drawing, bounds);
    return proof.shows(character, drawnBy.length === 1 && drawnBy[0].style === 'filled');
  }

  const pieces = lines.flatMap((line) => {
    let [previous, widthless] = [undefined as boolean | undefined, 0];
    const verdicts = line.characters.map((character) => {
      widthless = areaOf(character.box) < 1 ? widthless + 1 : 0;
      if (widthless > MOST_WIDTHLESS) return false;
      if (widthless > 0 || TAKES_NO_INK.test(character.text)) return previous;
      const drawnBy = runsOf(character);
      previous = drawnBy.length === 0 && previous === false ? false : isSeen(character, drawnBy);
      return previous;
    });
    const first = verdicts.find((verdict) => verdict !== undefined) ?? true;
    return splitLine(
      line,
      verdicts.map((verdict) => verdict ?? first),
    );
  });
  const those = (seen: boolean): SpeltLine[] =>
    pieces.filter((piece) => piece.seen === seen).map((piece) => piece.line);
  return { visible: those(true), hidden: those(false) };
}
