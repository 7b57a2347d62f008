/** MuPDF, with its memory and its log under control. */
import * as mupdf from 'mupdf';

export { mupdf };

/** MuPDF passes over most faults with a line in its log. These are the ones that lose something of a page. */
const LOSSES = /ignoring error|cannot (?:load|decode|draw|find XObject)|padding truncated|treating as end of file|page may not be correct|content stream is not a stream|premature end/i;

let onLoss: ((message: string) => void) | undefined;
mupdf.setLog((message) => {
  if (process.env.MULOG) console.log('mupdf:', message);
  if (LOSSES.test(message)) onLoss?.(message);
});

export function reportingLosses<Value>(listener: (message: string) => void, work: () => Value): Value {
  onLoss = listener;
  try {
    return work();
  } finally {
    onLoss = undefined;
  }
}

interface Destroyable {
  destroy(): void;
}

export type Own = <Owned extends Destroyable>(object: Owned) => Owned;

/** Destroys each object handed to `own` when the work ends. The garbage collector cannot see how large they are. */
export function withObjects<Value>(work: (own: Own) => Value): Value {
  const objects: Destroyable[] = [];
  try {
    return work((object) => {
      objects.push(object);
      return object;
    });
  } finally {
    for (const object of objects.reverse()) object.destroy();
  }
}
