/** Soon enough for a read-ahead, and a look at the counter takes microseconds. */
const INTERVAL_MS = 200;

/** Windows and macOS count copies, so a change shows without a look at what was copied. Gives the function that stops. */
export function watchCounter(count: () => number | string, onCopy: () => void): () => void {
  let seen = count();
  const timer = setInterval(() => {
    const now = count();
    if (now === seen) return;
    seen = now;
    onCopy();
  }, INTERVAL_MS);
  return () => clearInterval(timer);
}
