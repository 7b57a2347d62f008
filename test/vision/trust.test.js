import { describe, expect, test } from 'vitest';
import { textImage } from '../support/pictures.js';
import { readChallenge } from './support/eyes.js';
import { completion, refusal, startOpenAi } from './support/models.js';
import {
  addEngine,
  codesOf,
  expectStandIn,
  HONEST,
  INVENTED,
  sharedHome,
  succeed,
  summarise,
} from './support/setup.js';

const home = sharedHome();
const FULL_PAGE = [
  'Invoice 48213 covers twelve pallets of copper wire',
  'shipped from Rotterdam harbour during February',
  'Payment remains outstanding despite several reminders',
];
const fullPage = async () => home.write('page.png', await textImage(FULL_PAGE));

describe('the sight test', () => {
  test('comes before first use, is fresh each time, and is repeated for another model or address', async (context) => {
    const [model, elsewhere] = [await startOpenAi(context, HONEST), await startOpenAi(context, HONEST)];
    const name = await addEngine(home, model);
    await summarise(home, name);
    await summarise(home, name, '--no-cache');
    expect([model.sightTests.length, model.calls.length]).toEqual([1, 2]);
    await succeed(home, 'engine', 'add', name, ...model.flags, '--model', 'another-vl');
    await summarise(home, name);
    await succeed(home, 'engine', 'add', name, ...elsewhere.flags);
    await summarise(home, name);
    const sat = [...model.sightTests, ...elsewhere.sightTests];
    const shown = await Promise.all(sat.map(({ images }) => readChallenge(images[0].bytes)));
    expect(new Set(shown).size).toBe(3);
    expect(new Set(sat.map(({ system, text }) => system + text)).size).toBe(1);
  });

  test('fails a model that describes whatever it is sent, and never shows it the image', async (context) => {
    const model = await startOpenAi(context, INVENTED, {
      sight: () => 'Code: 123456\nShapes: red circle, blue square, green triangle',
    });
    const name = await addEngine(home, model);
    const { code, stderr } = await home.cli(['engine', 'test', name]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/failed the sight test: .*Shown the code \d{6}.*it said "Code: 123456/),
    ]);
    expectStandIn(await summarise(home, name), 'engine_blind');
    expect(model.calls).toEqual([]);
  });

  test('fails a gateway that passes on only the text of an image', async (context) => {
    const model = await startOpenAi(context, HONEST, {
      sight: async ({ images }) => (await readChallenge(images[0].bytes)).split('\n')[0],
    });
    const { code, stderr } = await home.cli(['engine', 'test', await addEngine(home, model)]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('it read the code but not the shapes')]);
  });

  test('fails a model that is listed with vision and refuses images, without a retry', async (context) => {
    const sight = () => refusal(400, 'Multimodal data provided, but model does not support multimodal requests');
    const model = await startOpenAi(context, HONEST, {
      sight,
      listed: [{ name: 'mock-vl', capabilities: ['vision'] }],
    });
    const name = await addEngine(home, model);
    const { code, stderr } = await home.cli(['engine', 'test', name]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('does not accept images')]);
    expect(model.sightTests).toHaveLength(1);
    expectStandIn(await summarise(home, name), 'engine_no_vision');
  });

  test('catches a model that went blind after it passed', async (context) => {
    const model = await startOpenAi(context, INVENTED, {
      sight: ({ images }, count) => (count === 1 ? readChallenge(images[0].bytes) : INVENTED),
    });
    const result = await home.look(await fullPage(), '--depth', 'summary', '--engine', await addEngine(home, model));
    expectStandIn(result, 'engine_blind');
    expect(result.text).not.toContain('retriever');
  });

  test('is due again once a model has said that no image reached it', async (context) => {
    const model = await startOpenAi(context, (_, count) => (count === 1 ? 'NO_IMAGE' : HONEST));
    const name = await addEngine(home, model);
    expectStandIn(await summarise(home, name), 'engine_blind');
    expect((await summarise(home, name)).status).toBe('done');
    expect(model.sightTests).toHaveLength(2);
  });
});

describe('the cross-check', () => {
  test('names in the status block what OCR contradicts or cannot find, and nothing else', async (context) => {
    const model = await startOpenAi(context, 'Invoice 48218 from Harbour Freight, for 1284.5, order PO-77031.');
    const output = await succeed(
      home,
      'look',
      'invoice.png',
      '--depth',
      'extract',
      '--engine',
      await addEngine(home, model),
    );
    const status = output.slice(output.indexOf('<agent_status>'));
    expect(status).toContain('OCR contradicts the model on "48218" (OCR: "48213").');
    expect(status).toContain('OCR cannot find "PO-77031" in the source.');
  });

  test('names an answer that has nothing in common with a full page, and does not cache it', async (context) => {
    const model = await startOpenAi(context, INVENTED);
    const flags = [await fullPage(), '--depth', 'summary', '--engine', await addEngine(home, model)];
    expect(codesOf(await home.look(...flags))).toEqual(['unrelated_answer']);
    expect(codesOf(await home.look(...flags))).toEqual(['unrelated_answer']);
  });
});

describe('a useless reply', () => {
  test.for([
    ['empty', completion({ content: '' }), 'engine_empty', 2],
    ['all reasoning', completion({ content: '', reasoning: 'x' }, { finish: 'length' }), 'engine_reasoning_only', 2],
    ['an unclosed think tag', '<think>It may be an invoice', 'engine_reasoning_only', 2],
    ['cut off', completion({ content: 'An invoice from' }, { finish: 'length' }), 'engine_cut_off', 1],
    [
      'cut off but called stop',
      completion({ content: 'An invoice' }, { usage: { prompt_tokens: 9, completion_tokens: 4096 } }),
      'engine_cut_off',
      1,
    ],
    ['a loop', 'Total due before March\n'.repeat(500), 'engine_loop', 2],
  ])('is never done: %s', async ([, reply, code, attempts], context) => {
    const model = await startOpenAi(context, reply);
    expectStandIn(await summarise(home, await addEngine(home, model)), code);
    expect(model.calls).toHaveLength(attempts);
  });

  test('is asked for again with thinking off', async (context) => {
    const model = await startOpenAi(context, ({ body }) =>
      body.chat_template_kwargs?.enable_thinking === false
        ? HONEST
        : completion({ content: null, reasoning_content: 'Hmm' }, { finish: 'length' }),
    );
    expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
  });

  test('is not a true copy of a log with thirty equal lines', async (context) => {
    const lines = Array.from({ length: 30 }, () => 'retrying connection');
    const model = await startOpenAi(context, lines.join('\n'));
    const result = await home.look(
      home.write('log.png', await textImage(lines)),
      '--engine',
      await addEngine(home, model),
    );
    expect(result).toMatchObject({ status: 'done', text: lines.join('\n'), pages: [{ method: 'vision' }] });
  });
});

test('a blank page is called blank, and no model is asked', async (context) => {
  const model = await startOpenAi(context, INVENTED);
  const blank = home.write('blank.png', await textImage('', { width: 1240, height: 1754 }));
  const result = await home.look(blank, '--depth', 'summary', '--engine', await addEngine(home, model));
  expect(result).toMatchObject({ status: 'done', text: 'Blank.', engine: 'builtin', pages: [{ method: 'blank' }] });
  expect(model.connections).toBe(0);
});
