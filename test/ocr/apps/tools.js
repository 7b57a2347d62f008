/** Likenesses of a developer's tools. */
import { escaped } from '../../corpus/look.js';
import { BORDER, box, disc, each, grid, icon, mono, row, screen, tabbed, windowOf } from './parts.js';

export function devTools() {
  const [tabs, address] = [['Elements', 'Console', 'Sources', 'Network'], 'localhost:5173/checkout?step=2'];
  const page = ['Your basket', 'Two items are waiting for payment.', 'Something went wrong. Please try again.'];
  const errors = [
    ["Uncaught TypeError: Cannot read properties of undefined (reading 'total')", 'Basket.tsx:48'],
    ['POST http://localhost:8787/api/orders 422 (Unprocessable Entity)', 'client.ts:213'],
  ];
  const requests = [
    ['Name', 'Status', 'Type', 'Size', 'Time'],
    ['orders', '422', 'fetch', '312 B', '84 ms'],
    ['session', '200', 'fetch', '2.4 kB', '37 ms'],
    ['main.css', '304', 'stylesheet', '128 B', '9 ms'],
  ];
  return screen(
    windowOf(
      64,
      row(
        'gap: 1em; padding: 0.5em 1em; background: var(--panel)',
        icon('home'),
        box('flex: 1; padding: 0.3em 1em; border-radius: 1em; background: var(--background)', address),
        icon('bell'),
      ),
      box(
        'padding: 2em 3em; background: #fff; color: #222',
        `<h1 style="margin: 0 0 0.4em">${page[0]}</h1><p>${page[1]}</p>`,
        box('padding: 0.8em; border: 1px solid #e99; border-radius: 6px; background: #fdecec; color: #a11', page[2]),
      ),
      row(`gap: 1.6em; padding: 0.3em 1em; background: var(--panel); border-block: ${BORDER}`, each(tabs, '')),
      ...errors.map(([message, place]) =>
        row(
          `gap: 0.6em; padding: 0.2em 0.6em; background: #f002; border-bottom: ${BORDER}`,
          disc('#e33', 0.9),
          mono([message], 'flex: 1; color: var(--bad)'),
          mono([place], 'text-decoration: underline'),
        ),
      ),
      box('height: 2em'),
      grid(requests, `padding: 0.15em 0.5em; border-left: ${BORDER}`, (index) =>
        index % 2 ? '' : 'background: var(--panel)',
      ),
      box('height: 2em'),
    ),
    address,
    page,
    tabs.join(' '),
    errors.map((cells) => cells.join(' ')),
    tabbed(requests),
  );
}

export function workbench() {
  const files = ['EXPLORER', 'source', 'billing', 'invoice.ts', 'refund.ts', 'server.ts', 'package.json', 'README.md'];
  const depths = [0, 0, 1, 2, 2, 1, 0, 0];
  const code = [
    'export function refund(order: Order) {',
    '  const paid = order.payments.at(-1);',
    '  if (!paid) {',
    "    throw new Error('nothing was paid');",
    '  }',
    '',
    '  return gateway.reverse(paid.id, order.total);',
    '}',
  ];
  const shell = [
    '$ npm run build',
    "source/billing/refund.ts:27:35 - error TS2339: Property 'total' is missing",
    'Found 2 errors in 3 files.',
  ];
  const [tabs, panels] = [
    ['invoice.ts', 'refund.ts'],
    ['PROBLEMS', 'OUTPUT', 'TERMINAL'],
  ];
  const line = (
    text,
    index,
  ) => `<pre style="${index === 3 ? 'outline: 1px solid #8884' : ''}"><span style="display: inline-block; width: 5ch;
    margin-right: 26px; text-align: right; color: var(--dim)">${index + 21}</span>${escaped(text).replace(
      'total',
      '<span style="text-decoration: underline wavy #f44; text-underline-offset: 3px">total</span>',
    )}</pre>`;
  return screen(
    windowOf(
      72,
      box(
        'display: flex',
        box(
          'display: grid; align-content: start; gap: 1.4em; padding: 1em; background: #333; color: #aaa',
          ...['file', 'search', 'bell'].map((name) => icon(name, 1.8)),
        ),
        box(
          'width: 15em; padding-top: 0.6em; background: var(--panel)',
          ...files.map((name, index) =>
            row(
              `gap: 0.4em; padding-left: ${1 + depths[index]}em; ${index === 4 ? 'background: #8884' : ''}`,
              index === 0 ? '' : icon(name.includes('.') ? 'file' : 'chevron'),
              name,
            ),
          ),
        ),
        box(
          'flex: 1',
          row(
            'background: var(--panel)',
            ...tabs.map((name, index) =>
              box(
                `padding: 0.6em 1.6em; border-right: ${BORDER}; ${index ? 'background: var(--background)' : ''}`,
                name,
              ),
            ),
          ),
          box('height: 19em; padding-top: 0.6em', ...code.map(line)),
          box(
            `height: 10em; padding: 0.5em 1.4em; border-top: ${BORDER}`,
            row('gap: 2em; margin-bottom: 0.8em; font-size: 0.85em', each(panels, '')),
            mono(shell),
          ),
        ),
      ),
      row(
        'gap: 1.5em; padding: 0.15em 1em; background: #007acc; color: #fff',
        box('flex: 1', 'feature/refunds'),
        each(['Ln 24, Col 38', 'UTF-8', 'TypeScript'], ''),
      ),
    ),
    files,
    tabs.join(' '),
    code.map((text, index) => `${index + 21} ${text}`),
    panels.join(' '),
    shell,
    'feature/refunds Ln 24, Col 38 UTF-8 TypeScript',
  );
}

export function review() {
  const lines = [
    ['41', '41', ' def load(path):'],
    ['42', '', '-    return json.load(open(path))'],
    ['', '42', '+    with open(path) as source:'],
    ['', '43', '+        return json.load(source)'],
    ['43', '44', ' def save(path, value):'],
  ];
  const tint = { '-': '#f003', '+': '#0c43', ' ': 'none' };
  return screen(
    box(
      'width: 46em',
      '<h2 style="margin: 0 0 0.5em">Close the file after loading</h2>',
      row(
        'gap: 0.7em; margin-bottom: 1em',
        box('padding: 0.3em 0.9em; border-radius: 1em; background: #1f883d; color: #fff', 'Open'),
        'mara wants to merge 2 commits into main',
      ),
      box(
        `border: ${BORDER}; border-radius: 6px`,
        mono(['tools/store.py'], `padding: 0.6em; background: var(--panel); border-bottom: ${BORDER}`),
        ...lines.map(([before, after, code]) =>
          row(
            `background: ${tint[code[0]]}`,
            ...[before, after].map((number) =>
              mono(
                [number || ' '],
                `width: 3em; padding-right: 0.7em; text-align: right; background: ${tint[code[0]]}`,
              ),
            ),
            mono([code], 'padding-left: 0.7em'),
          ),
        ),
      ),
    ),
    'Close the file after loading',
    'Open mara wants to merge 2 commits into main',
    'tools/store.py',
    lines.map((cells) => cells.join(' ')),
  );
}

export function splitTerminal() {
  const server = [
    '$ npm run dev',
    'listening on port 5173',
    'GET /health 200 3ms',
    'GET /orders 500 48ms',
    'POST /login 302 27ms',
    'GET /cart 200 9ms',
  ];
  const git = [
    '$ git status --short',
    ' M source/orders.ts',
    '?? notes.md',
    '$ git log --oneline',
    'e4f7a2c Add the cart',
    '93bd57e Fix the login',
  ];
  return screen(
    windowOf(
      52,
      box(
        'display: flex; height: 16em',
        mono(server, 'flex: 1; padding: 0.3em; border-right: 1px solid var(--good)'),
        mono(git, 'flex: 1; padding: 0.3em'),
      ),
    ),
    server,
    git,
  );
}

export function wallpaper() {
  const notes = ['Things to do', 'Renew the certificate before Friday', 'Ask about the missing invoice'];
  const shell = ['$ df -h /var', '/dev/sda2  48G  46G  96% /var', '$ du -sh /var/log', '37G /var/log'];
  const frame = (place, title, body) =>
    box(
      `position: absolute; ${place}; border-radius: 8px; overflow: hidden; box-shadow: 0 8px 30px #0009`,
      row(
        'gap: 0.5em; padding: 0.5em; background: #ddd; color: #333',
        ...['#f55', '#fb2', '#2c4'].map((colour) => disc(colour, 0.9)),
        box('flex: 1; text-align: center', title),
      ),
      body,
    );
  return screen(
    windowOf(
      66,
      `<svg style="display: block; width: 100%; height: 36em"><filter id="hills"><feTurbulence baseFrequency="0.02" numOctaves="6"/>
    <feColorMatrix values="1 0 0 0 0 0 1 0 0 0.2 0 0 1 0 0.3 0 0 0 0 1"/></filter><rect width="100%" height="100%" filter="url(#hills)"/></svg>`,
      frame(
        'left: 3em; top: 3em; width: 24em',
        'Notes',
        box('height: 9em; padding: 1em; background: #fff; color: #222', each(notes, '')),
      ),
      frame(
        'left: 31em; top: 17em; width: 30em',
        'Terminal',
        mono(shell, 'height: 10em; padding: 0.6em; background: #111; color: #ddd'),
      ),
    ),
    'Notes',
    notes,
    'Terminal',
    shell,
  );
}
