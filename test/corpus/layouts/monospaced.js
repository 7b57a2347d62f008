import * as listings from '../listings.js';
import { codeHtml } from '../look.js';

const plain = (listing, facts) => (kit) => {
  const { lines, tokens } = listing(kit);
  return { html: codeHtml(lines), text: lines.join('\n'), facts: { tokens, ...facts } };
};

export default {
  'code': plain(listings.code, { indent: true }),
  'terminal': plain(listings.terminal),
  'log': plain(listings.log),
  'identifiers': plain(listings.identifiers),
  'test-run': plain(listings.testRun),
  'tree'(kit) {
    const screen = plain(listings.tree)(kit);
    // Terminals set their lines so close that the strokes join.
    return { ...screen, html: `<div style="line-height: ${kit.random.pick([1.17, 1.3, 1.5])}">${screen.html}</div>` };
  },
  'gutter'(kit) {
    const { lines } = listings.code(kit);
    const first = kit.random.pick([1, 95, kit.random.int(2, 990)]);
    const numbers = lines.map((_, i) => String(first + i).padStart(3));
    return {
      html: `<div style="display: flex; gap: 1.5em"><pre style="color: var(--dim)">${numbers.join('\n')}</pre>
        ${codeHtml(lines)}</div>`,
      text: lines.map((line, i) => `${numbers[i]} ${line}`).join('\n'),
      facts: { indent: true, gutter: true },
    };
  },
};
