/** The design and its changes, from real pixels. The text is the browser's own, so that OCR plays no part. */
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { comparePages } from '../../main/analysis/compare/changes.ts';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { scaled } from '../../main/page/box.ts';
import { labelsOf } from '../../main/page/labels.ts';
import { elementsOfKind, linesOf, plainTextOf } from '../../main/page/tree.ts';
import { measureDesign } from '../../main/perception/design/design.ts';
import { flawsOf } from '../../main/writers/design-flaws.ts';
import { writeDetailedPage } from '../../main/writers/detailed-text.ts';
import { needProgram } from '../support/needs.js';
import { textElement } from '../support/page-model.js';
import { EDITS, pageOf, photograph } from './pages.js';

const pause = async () => {};
const plain = () => ({ ...pageOf(5), font: 'Liberation Sans', size: 16, edge: 'border' });
const KINDS = Object.keys(EDITS).filter((kind) => kind !== 'tick');
const edited = Object.fromEntries(KINDS.map((kind) => [kind, plain()]));
const expected = Object.fromEntries(KINDS.map((kind) => [kind, EDITS[kind](edited[kind])]));

const faulty = plain();
faulty.cards[0].noteCss = `color:${faulty.card === '#ffffff' ? '#dddddd' : '#383838'}`;
faulty.cards[2].button.css = 'left:9px;top:5px';

const BODY = `<body style="margin:20px;font:16px/1.5 'Liberation Sans'">`;
const PAGES = {
  ...edited,
  plain: plain(),
  faulty,
  modal: `${BODY}<p>Recent uploads</p><p>Shared with the team</p><div style="position:fixed;inset:0;background:#0008"></div>
    <div style="position:fixed;left:200px;top:150px;width:300px;padding:24px;background:#fff">Discard the draft?</div>`,
  icon: `${BODY}<p>Backup status</p><svg width="40" height="40"><path d="M4 36L20 4L36 36Z" fill="#2a2"/></svg>`,
  otherIcon: `${BODY}<p>Backup status</p><svg width="40" height="40"><path d="M4 36L20 4L36 36Z" fill="#d22"/></svg>`,
};

let photographs;
async function shotOf(context, name, { quality, misread = (text) => text } = {}) {
  needProgram(context, 'chromium');
  photographs ??= photograph(Object.values(PAGES));
  const truth = (await photographs)[Object.keys(PAGES).indexOf(name)];
  const pixels = await toPixels(sharp(quality ? await sharp(truth.png).jpeg({ quality }).toBuffer() : truth.png));
  const elements = truth.texts.map(({ text, box }) => textElement(misread(text), scaled(box, 1)));
  const page = { ...(await measureDesign({ pixels, pause }, elements)), width: pixels.width, height: pixels.height };
  return { truth, pixels, page };
}

describe('the design', () => {
  test('has each panel with its box, fill, border and corners', async (context) => {
    const { truth, page } = await shotOf(context, 'plain');
    const panels = elementsOfKind(page.elements, 'panel');
    for (const { box, fill, radius, border } of truth.panels) {
      const found = panels.find((panel) => Object.keys(box).every((key) => Math.abs(panel.box[key] - box[key]) < 2));
      expect([found?.fill, found?.border?.thickness ?? 0]).toEqual([fill, border]);
      expect(Math.abs((found.radius ?? 0) - radius)).toBeLessThanOrEqual(2);
    }
  });

  test('has the colour, size and weight of each text', async (context) => {
    const { truth, page } = await shotOf(context, 'plain');
    const labels = linesOf(page).flatMap(labelsOf);
    expect(labels.map(({ bold = false, colours }) => [bold, colours.ink])).toEqual(
      truth.texts.map(({ bold, ink }) => [bold, ink]),
    );
    for (const [index, { size }] of truth.texts.entries())
      expect(Math.abs(labels[index].size - size)).toBeLessThanOrEqual(2);
  });

  test('nests a button in its card, and keeps the order of the text', async (context) => {
    const { truth, page } = await shotOf(context, 'plain');
    const [{ title, button }] = PAGES.plain.cards;
    expect(plainTextOf(page)).toBe(truth.texts.map(({ text }) => text).join('\n'));
    expect(writeDetailedPage(page)).toMatch(
      new RegExp(
        `^Panel .*border 1px.*\\n  Text .*bold: ${title}\\n.*\\n  Panel .*${button.fill}.*: ${button.text}\\nPanel .*gap ${PAGES.plain.gap} to the left`,
        'm',
      ),
    );
  });

  test('points out what is wrong, and nothing on a sound page', async (context) => {
    const flawsIn = async (name) => flawsOf((await shotOf(context, name)).page).map(({ description }) => description);
    expect(await flawsIn('plain')).toEqual([]);
    expect(await flawsIn('faulty')).toEqual([
      expect.stringContaining('5px lower and 9px further right'),
      expect.stringMatching(new RegExp(`${faulty.cards[0].note}.* has low contrast`)),
    ]);
  });

  test('says that a dialog is modal, and does not call the dimmed text faint', async (context) => {
    const { page } = await shotOf(context, 'modal');
    expect(writeDetailedPage(page)).toMatch(/a modal dialog over the dimmed page.*Discard the draft/);
    expect(flawsOf(page)).toEqual([]);
  });
});

describe('comparing', () => {
  const changesTo = async (context, name, options, from = 'plain') =>
    (await comparePages(await shotOf(context, from), await shotOf(context, name, options), pause)).changes;

  test.for(KINDS)('finds the edit "%s" as one change', async (kind, context) => {
    const squeezed = ([change, text]) => [change, text.replaceAll(' ', '')];
    const found = (await changesTo(context, kind)).map(({ change, text }) => squeezed([change, text]));
    expect(found).toEqual([squeezed(expected[kind])]);
  });

  test('gives a move in pixels', async (context) => {
    expect(await changesTo(context, 'nudge')).toMatchObject([{ dx: 9, dy: 5 }]);
  });

  test('takes neither compression nor a misreading for a change', async (context) => {
    expect(await changesTo(context, 'plain', { quality: 70, misread: (text) => text.replace('O', '0') })).toEqual([]);
  });

  test('tells of pixels that changed where there is no element', async (context) => {
    expect(await changesTo(context, 'otherIcon', {}, 'icon')).toMatchObject([
      { change: 'colour', text: 'Backup status', differences: [{ from: '#22aa22', to: '#dd2222' }] },
    ]);
  });
});
