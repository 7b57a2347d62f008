/** Likenesses of everyday programs and pages. */
import { BORDER, OUTLINED, PRIMARY, box, disc, each, grid, mono, row, screen, tabbed, windowOf } from './parts.js';

export function chat() {
  const channels = ['Channels', 'general', 'releases', 'incidents', 'design', 'random'];
  const messages = [
    ['Priya Nair', '09:42', 'The deploy to staging failed again, at the migration step.'],
    ['Tom Becker', '09:47', 'It needs the new column first. I have opened pull request 4827.'],
    ['Priya Nair', '09:53', 'Merged, thanks. Running it once more now.'],
  ];
  return screen(
    windowOf(
      56,
      box(
        'display: flex',
        box('width: 11em; padding: 1em; line-height: 2; background: #3f0e40; color: #cfc3cf', each(channels, '')),
        box(
          'flex: 1; padding: 1em',
          ...messages.map(([name, time, text], index) =>
            row(
              'gap: 0.7em; margin-bottom: 1.2em',
              disc(index % 2 ? '#2a8' : '#d83', 2.6),
              box('', `<b>${name}</b> <small style="color: var(--dim)">${time}</small><br>${text}`),
            ),
          ),
          box(`${OUTLINED}; margin-top: 3em; color: var(--dim)`, 'Message the channel'),
        ),
      ),
    ),
    channels,
    messages.flatMap(([name, time, text]) => [`${name} ${time}`, text]),
    'Message the channel',
  );
}

export function bubbles() {
  const messages = [
    'Are we still meeting at the station?',
    'Yes, platform 4 at half past six',
    '好的，我会带上合同和发票',
    'See you there',
  ];
  return screen(
    windowOf(
      26,
      box(
        'display: grid; gap: 0.8em; padding: 1em; font-size: max(1em, 14px); background: #ededed; color: #111',
        ...messages.map((text, index) =>
          box(
            `padding: 0.6em 0.9em; border-radius: 1em; justify-self: ${index % 2 ? 'end; background: #95ec69' : 'start; background: #fff'}`,
            text,
          ),
        ),
      ),
    ),
    messages,
  );
}

export function settings() {
  const menu = ['General', 'Accounts', 'Network', 'Privacy', 'Updates', 'Advanced'];
  const fields = [
    ['Proxy host', 'proxy.example.org'],
    ['Port', '3128'],
    ['User name', 'build-agent'],
    ['Timeout', '45 seconds'],
  ];
  return screen(
    windowOf(
      52,
      box(
        'display: flex',
        box(`width: 10em; padding: 1.5em; line-height: 2.3; border-right: ${BORDER}`, each(menu, '')),
        box(
          'flex: 1; padding: 1.5em',
          '<h2 style="margin: 0 0 0.8em">Network settings</h2>',
          ...fields.map(([label, value]) =>
            row('margin-bottom: 0.7em', box('width: 9em', label), box(`${OUTLINED}; width: 18em`, value)),
          ),
          row(
            'gap: 1em; margin-top: 2em; justify-content: end',
            box(OUTLINED, 'Discard'),
            box(PRIMARY, 'Apply changes'),
          ),
        ),
      ),
    ),
    menu,
    'Network settings',
    tabbed(fields),
    'Discard Apply changes',
  );
}

export function dashboard() {
  const cards = [
    ['Revenue', '$48,295', 'Up 7.5% this month'],
    ['Active users', '3,672', 'Down 2.4% this month'],
    ['Error rate', '0.38%', 'No change'],
  ];
  const [months, ticks] = [
    ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'],
    ['600', '400', '200'],
  ];
  const card = `padding: 1em 1.3em; border: ${BORDER}; border-radius: 8px; background: var(--panel)`;
  const chart = `<svg width="600" height="210" viewBox="-40 0 600 210" fill="currentColor">
    <text transform="translate(-20 105) rotate(-90)" text-anchor="middle">Parcels shipped</text>
    ${ticks.map((tick, index) => `<text y="${25 + 55 * index}">${tick}</text><path d="M45 ${20 + 55 * index}H560" stroke="#8884"/>`).join('')}
    ${months
      .map(
        (
          month,
          index,
        ) => `<rect x="${70 + 80 * index}" y="${130 - 19 * index}" width="40" height="${55 + 19 * index}" fill="#48d"/>
      <text x="${90 + 80 * index}" y="205" text-anchor="middle">${month}</text>`,
      )
      .join('')}
    <path d="M90 150L170 100L250 120L330 60L410 80L490 30" fill="none" stroke="#e83" stroke-width="2"/></svg>`;
  return screen(
    box(
      '',
      '<h2 style="margin: 0 0 0.8em">Sales overview</h2>',
      row(
        'gap: 1.2em; margin-bottom: 1.2em',
        ...cards.map(([label, value, note]) =>
          box(
            `${card}; flex: 1; min-width: 12em`,
            box('', label),
            box('font-size: 2.2em; font-weight: bold', value),
            box('color: var(--good)', note),
          ),
        ),
      ),
      box(card, '<p><b>Orders by month</b></p>', chart),
    ),
    'Sales overview',
    ...cards,
    'Orders by month',
    ticks,
    months.join(' '),
    'Parcels shipped',
  );
}

export function receipt() {
  const head = ['CORNER GROCERY', '27 Mill Lane'];
  const items = [
    ['Oat milk', '2.45'],
    ['Rye bread', '3.29'],
    ['Tomatoes 500g', '2.78'],
    ['Coffee beans', '8.95'],
  ];
  const totals = [
    ['TOTAL', '17.47'],
    ['Card ending 4482', '17.47'],
  ];
  const priced = (lines) =>
    lines.map((cells) => row('justify-content: space-between', ...cells.map((cell) => mono([cell])))).join('');
  return screen(
    box(
      'width: 21em; padding: 1.5em',
      mono(head, 'text-align: center; margin-bottom: 1em'),
      priced(items),
      box('margin: 0.7em 0; border-top: 1px dashed'),
      priced(totals),
      mono(['Thank you'], 'text-align: center; margin-top: 1em'),
    ),
    head,
    tabbed(items),
    tabbed(totals),
    'Thank you',
  );
}

export function spreadsheet() {
  const rows = [
    ['', 'A', 'B', 'C', 'D'],
    ['1', 'Item', 'Stock', 'Price', 'Supplier'],
    ['2', 'Hinges', '240', '3.75', 'Norland'],
    ['3', 'Brackets', '', '2.20', 'Ashby'],
    ['4', 'Screws', '8', '0.45', ''],
    ['5', 'Handles', '36', '7.95', 'Norland'],
  ];
  return screen(
    box(
      'width: 30em',
      grid(rows, `padding: 0 0.25em; border: ${BORDER}`, (index) =>
        index ? '' : 'background: var(--panel); text-align: center',
      ),
    ),
    tabbed(rows),
  );
}

export function article() {
  const [menu, contents] = [
    ['Installing', 'First steps', 'Configuration', 'Plugins', 'Deploying', 'Upgrading'],
    ['On this page', 'Options', 'Examples'],
  ];
  const prose =
    'The server reads its options once, when it starts. To change one while it is running, edit the file and send it a hang-up signal.';
  const [code, points] = [
    ['server:', '  port: 8443', '  workers: 4'],
    ['Unknown keys are an error.', 'Paths are relative to the file.'],
  ];
  return screen(
    box(
      'display: flex; gap: 3em',
      box('line-height: 2', each(menu, '')),
      box(
        'width: 32em',
        `<h1 style="margin: 0 0 0.5em">Configuration</h1><p>${prose}</p>`,
        mono(code, 'padding: 1em; border-radius: 6px; background: var(--panel)'),
        `<ul><li>${points.join('<li>')}</ul>`,
      ),
      box('font-size: 0.9em; line-height: 1.8', each(contents, '')),
    ),
    menu,
    'Configuration',
    prose,
    code,
    points.map((point) => `• ${point}`),
    contents,
  );
}

export function banner() {
  const texts = ['Ship faster', 'Deploy every branch in under a minute', 'Start for free'];
  return screen(
    windowOf(
      50,
      box(
        'padding: 4em; text-align: center; color: #fff; background: linear-gradient(120deg, #52d, #d37 60%, #f83)',
        box('font-size: 5em; font-weight: 900', texts[0]),
        box('font-size: 1.4em; margin-bottom: 1.5em', texts[1]),
        box(
          'display: inline-block; padding: 0.7em 2em; border-radius: 2em; background: #fff; color: #52d; font-weight: bold',
          texts[2],
        ),
      ),
    ),
    texts,
  );
}

export function board() {
  const lists = [
    ['To do', 'Write the release notes', 'Update the screenshots', 'Check the licences'],
    ['In progress', 'Speed up the search', 'Translate the menus'],
    ['Done', 'Fix the login loop', 'Remove old flags', 'Add dark mode'],
  ];
  return screen(
    box(
      'display: flex; gap: 1em; align-items: start',
      ...lists.map(([title, ...cards]) =>
        box(
          'width: 15em; padding: 0.7em; border-radius: 8px; background: var(--panel)',
          `<b>${title}</b>`,
          each(
            cards,
            'margin-top: 0.6em; padding: 0.7em; border-radius: 5px; background: var(--background); box-shadow: 0 1px 2px #0005',
          ),
        ),
      ),
    ),
    ...lists,
  );
}

export function members() {
  const rows = [
    ['Member', 'Role', 'Last seen'],
    ['Priya Nair<br><small>priya@example.org</small>', 'Owner', 'Today'],
    ['Tom Becker<br><small>tom@example.org</small>', 'Developer', '3 days ago'],
    ['Mara Costa<br><small>mara@example.org</small>', 'Guest', 'Never'],
  ];
  return screen(
    box(
      'width: 36em',
      grid(rows, 'padding: 0.7em 1em', (index) => (index ? '' : 'font-weight: bold')),
    ),
    tabbed(rows).map((line) => line.replaceAll(/(<\/?\w+>)+/g, ' ').replace(' \t', '\t')),
  );
}
