/** Finds the face of a button or a field: the area of even colour that its border closes in. */
import { apart } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { areaOf, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';

/** A gradient or JPEG's noise changes by no more than this from pixel to pixel, and the faintest border by more. */
const SMOOTH = 5;
/** In pixels: a text area on a dense screen. What is larger is a pane. */
const LARGEST = { width: 2600, height: 420 };
/** The rest of a face is its text and its corners. */
const LEAST_FILL = 0.55;
const [UNSEEN, FILLING, CLOSED, OPEN] = [0, 1, 2, 3];

/** No pixel is filled twice, so all the faces of a page together cost no more than its area. */
export class Faces {
  readonly found = new RowIndex<Rect>();
  readonly #pixels: Pixels;
  readonly #seen: Uint8Array;

  constructor(pixels: Pixels) {
    this.#pixels = pixels;
    this.#seen = new Uint8Array(pixels.width * pixels.height);
  }

  /** Adds the face that a point is on to `found`, unless it is on open ground or was filled before. */
  fillFrom(x: number, y: number): void {
    const [pixels, seen] = [this.#pixels, this.#seen];
    const { width, height } = pixels;
    if (x >= width || y >= height || seen[y * width + x] !== UNSEEN) return;
    const face = { left: x, top: y, right: x + 1, bottom: y + 1 };
    const [filled, waiting] = [[y * width + x], [y * width + x]];
    seen[filled[0]] = FILLING;
    let open = false;
    const spread = (to: number, colour: number): void => {
      if (seen[to] === FILLING || seen[to] === CLOSED) return;
      const other = colourAt(pixels, to);
      if (other !== colour && apart(other, colour) > SMOOTH) return;
      if (seen[to] === OPEN) open = true;
      seen[to] = FILLING;
      filled.push(to);
      waiting.push(to);
    };
    // Going down and up first, it soon finds the way out of open ground.
    for (let at = waiting.pop(); at !== undefined && !open; at = waiting.pop()) {
      const row = (at / width) | 0;
      const column = at - row * width;
      const colour = colourAt(pixels, at);
      face.left = Math.min(face.left, column);
      face.top = Math.min(face.top, row);
      face.right = Math.max(face.right, column + 1);
      face.bottom = Math.max(face.bottom, row + 1);
      open = row === 0 || row === height - 1 || widthOf(face) > LARGEST.width || heightOf(face) > LARGEST.height;
      if (open) break;
      if (column > 0) spread(at - 1, colour);
      if (column < width - 1) spread(at + 1, colour);
      spread(at - width, colour);
      spread(at + width, colour);
    }
    for (const at of filled) seen[at] = open ? OPEN : CLOSED;
    if (!open && filled.length >= LEAST_FILL * areaOf(face)) this.found.add(face);
  }
}
