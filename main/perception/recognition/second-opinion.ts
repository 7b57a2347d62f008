/** Chooses the parts of a run that PP-OCR should read too, and hands each word its share of what PP-OCR saw. */
import { isHan } from '../../page/characters.ts';
import { widthOf } from '../../page/rect.ts';
import { shareOf, splitWhere } from '../../page/statistics.ts';
import { confidenceOf, type Glyph, type GlyphRun, isSpace, mean, probabilityOf, textOf, trimSpaces } from './glyph.ts';
import type { RunPart } from './phrase.ts';
import { isRaised } from './raised.ts';
import { reconcile, type Setting, spread } from './reconcile.ts';
import { FOREIGN, HAN, isUnnamed, MARKS, shapeOf, TREE_LINES } from './shapes.ts';
import { seenConfidence, seenText, type Sighting } from './sighting.ts';

/** The shape network is left alone with words that it is this sure of. */
const SURE = { onGrid: 0.93, offGrid: 0.96 };
/** Its mean confidence in crisp type, in type so worn that no word of it is left alone, and where it is lost. */
const CRISP = 0.97;
const WORN = 0.94;
const LOST = 0.75;
const LEAST_CLARITY = 0.35;
/** In line heights. PP-OCR is slower and less exact on anything longer. */
const LONGEST_SPAN = 24;
/** A word of no more glyphs than this is read with its neighbours, since PP-OCR guesses wildly at a sign or two. */
const SHORT_WORD = 3;
const LONGEST_PIECE = 20;
/** Sure glyphs between two doubtful pieces are read along with them, if there are no more than this. */
const LONGEST_BRIDGE = 3;
/** A short run says little about its wear, so this many glyphs like the rest of the page are counted with it. */
const PAGE_WEIGHT = 6;
/** PP-OCR reads Cyrillic as Latin look-alikes and Korean as Chinese, but not this surely and completely. */
const NOT_FOREIGN = { latin: 0.96, chinese: 0.75, share: 0.8, length: 5 };

/** What is left of the trust in a glyph that other ink was cut away from. */
const CUT_INTO = 0.85;

/** In many typefaces I and l are the same pixels, and only the word can tell. */
const isBareBar = ({ readings }: Glyph): boolean =>
  Math.min(probabilityOf(readings, 'I'), probabilityOf(readings, 'l')) > 0.004;
const leftOf = (glyphs: Glyph[]): number => glyphs[0].left;
const rightOf = (glyphs: Glyph[]): number => glyphs[glyphs.length - 1].right;
const looksForeign = (glyphs: Glyph[]): boolean => shareOf(glyphs, (glyph) => textOf(glyph) === FOREIGN) >= 0.4;
const withoutSpaces = (glyphs: Glyph[]): Glyph[] => glyphs.filter((glyph) => !isSpace(glyph));
const isInked = (sighting: Sighting): boolean => seenText(sighting) !== ' ';

/** Cuts at spaces and where Chinese meets other writing, and cuts what is long into equal parts. */
function toPieces(glyphs: Glyph[]): Glyph[][] {
  const kind = (glyph: Glyph): unknown => (isSpace(glyph) ? ' ' : textOf(glyph) === HAN);
  return splitWhere(glyphs, (a, b) => kind(a) !== kind(b)).flatMap((piece) => {
    const size = Math.ceil(piece.length / Math.ceil(piece.length / LONGEST_PIECE));
    return Array.from({ length: Math.ceil(piece.length / size) }, (_, i) => piece.slice(i * size, (i + 1) * size));
  });
}

/** Groups the wanted pieces, and short gaps between them, into spans that are each read in one go. */
function toSpans(pieces: Glyph[][], wanted: (piece: Glyph[]) => boolean, longest: number): Glyph[][] {
  const spans: Glyph[][] = [];
  let bridge: Glyph[] = [];
  for (const piece of pieces) {
    if (isSpace(piece[0]) || !wanted(piece)) {
      bridge.push(...piece);
      continue;
    }
    const span = spans.at(-1);
    if (span && bridge.length <= LONGEST_BRIDGE && rightOf(piece) - leftOf(span) <= longest)
      span.push(...bridge, ...piece);
    else spans.push([...piece]);
    bridge = [];
  }
  return spans;
}

/** Whether PP-OCR's reading, spaces and all, should stand in place of a span that the shape network made little of. */
function readsBetter(glyphs: Glyph[], inked: Sighting[]): boolean {
  return (
    inked.length >= Math.max(2, glyphs.length / 2) && mean(inked.map(seenConfidence)) > mean(glyphs.map(confidenceOf))
  );
}

/** Whether what looked foreign is worn Latin or Chinese after all. */
function isOurs(glyphs: Glyph[], inked: Sighting[]): boolean {
  const chinese = shareOf(inked, (sighting) => isHan(seenText(sighting))) > 0.5;
  return (
    inked.length >= Math.max(NOT_FOREIGN.length, NOT_FOREIGN.share * glyphs.length) &&
    mean(inked.map(seenConfidence)) > (chinese ? NOT_FOREIGN.chinese : NOT_FOREIGN.latin)
  );
}

/** Weights of another script have the last word wherever they see it: the shape network knows only that it is foreign. */
function isOtherScript(sightings: Sighting[]): boolean {
  return (
    sightings.some((sighting) => shapeOf(seenText(sighting)) === FOREIGN) && mean(sightings.map(seenConfidence)) > 0.5
  );
}

/** The word of each sighting that is no space. PP-OCR may place a thin letter late, in the gap after its word. */
function ownersOf(sightings: Sighting[], words: Glyph[][]): Glyph[][] {
  const owners: Glyph[][] = [];
  for (const [at, sighting] of sightings.entries()) {
    if (!isInked(sighting)) continue;
    const distance = (word: Glyph[]): number =>
      isSpace(word[0]) ? Infinity : Math.max(leftOf(word) - sighting.centre, sighting.centre - rightOf(word));
    const nearest = words.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const endsWord = at > 0 && isInked(sightings[at - 1]) && at + 1 < sightings.length && !isInked(sightings[at + 1]);
    owners.push(endsWord && distance(nearest) > 0 ? owners[owners.length - 1] : nearest);
  }
  return owners;
}

function settleWords(span: Glyph[], sightings: Sighting[], setting: Setting, otherWeights: boolean): Glyph[] {
  const inked = sightings.filter(isInked);
  const words = splitWhere(span, (a, b) => isSpace(a) !== isSpace(b));
  const owners = ownersOf(sightings, words);
  return words.flatMap((word) => {
    const own = inked.filter((_, i) => owners[i] === word);
    if (isSpace(word[0])) return word;
    if (
      own.length > 2 &&
      mean(word.map(confidenceOf)) < LOST &&
      mean(own.map(seenConfidence)) > CRISP &&
      !looksForeign(word)
    ) {
      return spread(
        leftOf(word),
        rightOf(word),
        sightings.slice(sightings.indexOf(own[0]), sightings.indexOf(own[own.length - 1]) + 1),
      );
    }
    if (otherWeights && isOtherScript(own)) return spread(leftOf(word), rightOf(word), own);
    const chinese = own.some((sighting) => isHan(seenText(sighting)) && seenConfidence(sighting) > NOT_FOREIGN.latin);
    const isItalic =
      setting.clarity > LEAST_CLARITY &&
      shareOf(withoutSpaces(span), (glyph) => textOf(glyph) === FOREIGN) < 0.3 &&
      own.length >= 4 &&
      own.every((sighting) => seenConfidence(sighting) > CRISP);
    if (isItalic && looksForeign(word)) return spread(leftOf(word), rightOf(word), own, WORN);
    return word.length > 1 && looksForeign(word) && !chinese ? word : reconcile(word, own, setting);
  });
}

/** The parts of a run that PP-OCR is asked about. */
interface Inquiry {
  run: GlyphRun;
  confidence: number;
  setting: Setting;
  spans: Glyph[][];
}

function inquiryOf(run: GlyphRun, confidence: number, otherWeights: boolean, amongChinese: boolean): Inquiry {
  const { image, glyphs, grid } = run;
  const clarity = Math.min(1, Math.max(LEAST_CLARITY, (confidence - LOST) / (CRISP - LOST)));
  const setting = {
    height: Math.min(image.box.height, 1.1 * image.size),
    onGrid: !!grid,
    clarity,
    amongChinese,
    hasChinese: glyphs.some((glyph) => textOf(glyph) === HAN),
    isAlone: glyphs.length === 1,
  };
  const cuts = new Set(image.cuts);
  for (const glyph of cuts.size > 0 ? glyphs : []) {
    const columns = Array.from({ length: Math.ceil(widthOf(glyph)) }, (_, step) => Math.round(glyph.left + step));
    if (!isSpace(glyph) && columns.some((x) => cuts.has(x))) glyph.wholeness *= CUT_INTO;
  }
  const sure = grid ? SURE.onGrid : SURE.offGrid;
  const isOpen = (glyph: Glyph): boolean =>
    isUnnamed(textOf(glyph)) ||
    isRaised(textOf(glyph)) ||
    ((otherWeights || confidence < WORN || confidenceOf(glyph) < sure || (!grid && isBareBar(glyph))) &&
      !(TREE_LINES + MARKS).includes(textOf(glyph)));

  // Among doubtful words, a lone letter may be a Greek one, and a lone sign belongs to its neighbours.
  const hasDoubts = !grid && glyphs.some(isOpen);
  const pieces = toPieces(glyphs);
  const words = pieces.filter(([first]) => !isSpace(first));
  const isShortAndOpen = (piece?: Glyph[]): boolean =>
    piece !== undefined && piece.length <= SHORT_WORD && piece.some(isOpen);
  const wanted = new Set(
    words.filter(
      (piece, at) =>
        piece.some(isOpen) ||
        (hasDoubts && piece.length === 1) ||
        isShortAndOpen(words[at - 1]) ||
        isShortAndOpen(words[at + 1]),
    ),
  );
  return {
    run,
    confidence,
    setting,
    spans: toSpans(pieces, (piece) => wanted.has(piece), LONGEST_SPAN * setting.height),
  };
}

function settle(
  { run: { glyphs }, confidence, setting, spans }: Inquiry,
  seen: Map<Glyph[], Sighting[]>,
  otherWeights: boolean,
): void {
  const opinions = spans.map((span) => ({ span, sightings: seen.get(span) ?? [] }));
  // Judged together, since one foreign word may happen to look Latin.
  const foreign = opinions.filter(({ span }) => looksForeign(withoutSpaces(span)));
  const misjudged = isOurs(
    foreign.flatMap(({ span }) => withoutSpaces(span)),
    foreign.flatMap(({ sightings }) => sightings.filter(isInked)),
  );
  for (const opinion of opinions) {
    const { span, sightings } = opinion;
    const inked = sightings.filter(isInked);
    const settled = (
      foreign.includes(opinion)
        ? misjudged || isOurs(withoutSpaces(span), inked)
        : confidence < LOST && readsBetter(withoutSpaces(span), inked)
    )
      ? trimSpaces(spread(leftOf(span), rightOf(span), sightings))
      : settleWords(span, sightings, setting, otherWeights);
    glyphs.splice(glyphs.indexOf(span[0]), span.length, ...settled);
  }
}

/** Other weights may know letters that the shape network does not, so they read every word. */
export async function consult(
  runs: GlyphRun[],
  sight: (parts: RunPart[]) => Promise<Sighting[][]>,
  otherWeights: boolean,
): Promise<void> {
  const confidences = runs.map(({ glyphs }) => withoutSpaces(glyphs).map(confidenceOf));
  const amongChinese =
    runs.flatMap(({ glyphs }) => glyphs).filter((glyph) => textOf(glyph) === HAN && confidenceOf(glyph) > WORN).length >
    1;
  const likeThePage = Array<number>(PAGE_WEIGHT).fill(mean(confidences.flat()));
  const inquiries = runs.map((run, i) =>
    inquiryOf(run, mean([...confidences[i], ...likeThePage]), otherWeights, amongChinese),
  );
  const asked = inquiries.flatMap(({ run, spans }) =>
    spans.map((span) => ({ span, line: run.image, left: leftOf(span), right: rightOf(span) })),
  );
  const answers = await sight(asked);
  const seen = new Map(asked.map(({ span }, i) => [span, answers[i]]));
  for (const inquiry of inquiries) settle(inquiry, seen, otherWeights);
}
