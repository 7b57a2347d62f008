import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { connectMcp } from '../agents/support.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { refusal, startOpenAi } from './support/models.js';
import { addEngine, codesOf, sharedHome } from './support/setup.js';

const home = sharedHome();
const ORDER = ['Customer: Harbour Freight', 'Total due: 1,284.50', 'Shipping: Express courier'];
let order;

beforeAll(async () => {
  order = await home.look(home.write('order.png', await textImage(ORDER, { size: 30, ink: [0.8, 0, 0] })));
  // The questions must not need it.
  home.write('order.png', '');
});

async function ask(question, ...flags) {
  const about = flags.includes('--about') ? [] : ['--about', order.id];
  return JSON.parse((await home.cli(['ask', question, '--json', '--timeout', '170', ...about, ...flags])).stdout);
}

function regionOfLine(index) {
  const { x, y, width, height } = order.pages[0].lines[index].box;
  return [x - 8, y - 8, width + 16, height + 16].map(Math.round).join();
}

test('with no model, the page answers with what it holds, and says that this is all', async () => {
  const answer = await ask('What is the total due?');
  expect(answer).toMatchObject({ status: 'done', kind: 'question', engine: 'builtin', name: 'order.png' });
  expect(answer.text).toContain('1,284.50');
  expect(answer.text).not.toContain('Harbour');
  expect(codesOf(answer)).toEqual(['page_matches_only']);
  expect((await ask('What colour is the shipping line?')).text).toMatch(/"Shipping.*" is at \[[\d,]+\]: .*red #/);
  expect((await ask('背景是什么颜色？')).text).toContain('white #ffffff');
});

test('with no model, what the page cannot answer is said to be unanswered', async () => {
  const answer = await ask('Does the dog seem happy?');
  expect([answer.text, codesOf(answer)]).toEqual(['', ['no_answer_on_page']]);
});

test('a question about a region is about that alone, and so is the next about its answer', async () => {
  const answer = await ask('What does it say?', '--region', regionOfLine(1));
  expect(answer.text).toBe(ORDER[1]);
  expect(codesOf(await ask('Who is the customer?', '--about', answer.id))).toEqual(['no_answer_on_page']);
});

test("a model's answer follows the page's, is marked as a model's, and is checked against the page", async (context) => {
  const model = await startOpenAi(context, 'The total is 1,234.50.');
  const answer = await ask(
    'What is the total due?',
    '--region',
    regionOfLine(1),
    '--engine',
    await addEngine(home, model),
  );
  expect(answer.text).toMatch(
    /^Read from the page:\n.*1,284\.50\n\nA model's words \(mock-vl\).*\nThe total is 1,234\.50\.$/,
  );
  expect(answer.modelText).toBe('The total is 1,234.50.');
  expect(codesOf(answer)).toEqual(['contradicted']);
  const [{ text, images }] = model.calls;
  expect(model.sightTests).toHaveLength(1);
  expect(text).toContain('What is the total due?');
  expect(text).not.toContain('1,284');
  expect((await sharp(images[0].bytes).metadata()).width).toBe(answer.region.width);
});

test("where the model fails or is not allowed, the page's answer still comes", async (context) => {
  const failing = await addEngine(home, await startOpenAi(context, refusal(401, 'No.')));
  const model = await startOpenAi(context, 'Unseen.');
  const forwarded = await addEngine(home, model, '--model', 'big-cloud');
  for (const [engine, code] of [
    [failing, 'engine_unauthorised'],
    [forwarded, 'engine_not_allowed'],
  ]) {
    const answer = await ask('Who is the customer?', '--engine', engine);
    expect(answer).toMatchObject({
      status: 'partial',
      error: { code },
      text: expect.stringContaining('Harbour Freight'),
    });
  }
  expect(model.connections).toBe(0);
});

test('in a document, the answer names its page, and a region needs one', async () => {
  const { id } = await home.look(
    home.write('two.pdf', await scannedPdf([['Invoice number: 48213'], ['Deposit: 750.00']])),
  );
  expect((await ask('How large is the deposit?', '--about', id)).text).toMatch(/750\.00 \[page 2\]/);
  expect((await ask('What does it say?', '--about', id, '--page', '1')).text).toBe('Invoice number: 48213');
  for (const [flags, code, cause] of [
    [['--about', id, '--region', '0,0,50,50'], 1, 'which page'],
    [['--about', 'nothing'], 1, 'no request or result'],
    [['--page', '1'], 2, 'need --about'],
  ])
    expect(await home.cli(['ask', 'Why?', ...flags])).toMatchObject({ code, stderr: expect.stringContaining(cause) });
});

test('an agent asks through the MCP server', async (context) => {
  const { client, call } = await connectMcp(home);
  context.onTestFinished(() => client.close());
  const { text } = await call('ask_about', { id: order.id, question: 'What does it say?', around: 'Express' });
  expect(text).toMatch(/Express courier\n<\/external_content>[^]*Answered by the built-in engine/);
  expect(text).not.toContain('Harbour');
  expect((await call('ask_about', { question: 'Is it raining?' })).text).toContain(
    'Nothing that was read or measured answers',
  );
  expect(await call('ask_about', { question: ' ' })).toMatchObject({ isError: true });
});
