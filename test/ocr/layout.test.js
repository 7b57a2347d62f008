import { describe, expect, test } from 'vitest';
import { errorRate, folded, useOcr, useScreens } from './reading.js';
import { BOXED, DIALOG, FILES, LISTING, ORDERS, PYTHON, SCREENS, SHELL, TEST_RUN, TREE, WRAPPED } from './screens.js';

const LOOKS = ['dark', 'light'];
const read = useOcr();
/** These tests are of places, spaces and marks. The accuracy tests are of telling look-alike letters apart. */
const shapeOf = (text) =>
  text
    .toLowerCase()
    .replaceAll(/[1i]/g, 'l')
    .replaceAll('0', 'o')
    .replaceAll(/[×✕✖✘]/g, '✗');
const pictureOf = useScreens(SCREENS, LOOKS);

describe.each(LOOKS)('in a %s theme', (look) => {
  const readScreen = async (context, name) => read(await pictureOf(context, name, look));

  test.for([
    ['python', PYTHON],
    ['listing', LISTING],
    ['tree', TREE],
    ['boxed', BOXED],
    ['test-run', TEST_RUN],
    ['tight-lines', [...SHELL, ...PYTHON]],
  ])('%s keeps every mark and space', async ([name, lines], context) => {
    expect(shapeOf((await readScreen(context, name)).text)).toBe(shapeOf(lines.join('\n')));
  });

  test('line numbers stay beside their code, through guides, a highlight and a selection', async (context) => {
    const lines = (await readScreen(context, 'editor')).text.split('\n');
    const margin = lines[0].indexOf('def');
    expect(lines.map((line) => [Number(line.slice(0, margin)), line.slice(margin)])).toEqual(
      PYTHON.map((line, index) => [index + 8, line]),
    );
  });

  test.for([
    ['table-ruled', ORDERS],
    ['table-open', ORDERS],
    ['table-striped', ORDERS],
    ['table-wrapped', WRAPPED],
  ])('%s has each cell in its place', async ([name, rows], context) => {
    const { blocks, text } = await readScreen(context, name);
    expect(shapeOf(JSON.stringify(blocks.map((block) => block.rows)))).toBe(shapeOf(JSON.stringify([rows])));
    expect(text.split('\n').at(-2)).toBe(`| ${rows.at(-2).join(' | ')} |`);
  });

  test.for(['three-columns', 'round-a-picture', 'marked'])(
    '%s comes whole and in reading order',
    async (name, context) => {
      expect(errorRate((await readScreen(context, name)).text, SCREENS[name].text)).toBeLessThan(0.015);
    },
  );

  test('each pane of a desktop is read apart, and a dialog on top comes last', async (context) => {
    const { text, blocks } = await readScreen(context, 'dialog');
    expect(folded(text)).toBe(folded(SCREENS.dialog.text));
    const holders = [FILES[0], 'first_gap', SHELL[0], DIALOG[0]].map((part) =>
      blocks.find((block) => block.text.includes(part)),
    );
    expect(new Set(holders.map(({ lines }) => lines[0].colours.background)).size).toBe(4);
    expect(holders[2].text).toBe(SHELL.join('\n'));
  });
});
