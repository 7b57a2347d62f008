import { execFileSync } from 'node:child_process';
import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepsOf } from '../../main/documents/ofd/operators.ts';
import { openDocument } from '../../main/documents/open.ts';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { ofdFile, ofdText, slidesFile, wordFile, zipOf } from './packages.js';

const MEGABYTE = 2 ** 20;

async function outcomeOf(bytes) {
  try {
    (await openDocument(bytes)).close();
    return 'opened';
  } catch (error) {
    return error.code;
  }
}

/** A Word file whose text unpacks to `megabytes` of spaces, and says that it is `declared` bytes long. */
function bomb(megabytes, declared) {
  const piece = deflateRawSync(Buffer.alloc(MEGABYTE, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(megabytes).fill(piece), deflateRawSync('')]);
  const links = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>';
  const file = zipOf({ '_rels/.rels': links, 'word/document.xml': packed }, ['word/document.xml']);
  const entry = file.lastIndexOf('PK\x01\x02', undefined, 'latin1');
  file.writeUInt16LE(8, entry + 10);
  file.writeUInt32LE(declared, entry + 24);
  return file;
}

test('ZIP bombs are refused in a small heap, with little memory used, whatever size they declare', (context) => {
  const home = scratchHome(context);
  const files = [bomb(3000, 3000 * MEGABYTE), bomb(500, 500 * MEGABYTE), bomb(3000, 5000), bomb(3000, 0)];
  const script = `import { readFileSync } from 'node:fs';
    import { openDocument } from './main/documents/open.ts';
    const codes = [];
    for (const path of process.argv.slice(1)) await openDocument(readFileSync(path)).catch(({ code }) => codes.push(code));
    console.log(JSON.stringify({ codes, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const paths = files.map((bytes, index) => home.write(`${index}.docx`, bytes));
  const flags = ['--max-old-space-size=128', '--import', 'tsx', '--input-type=module', '--eval', script];
  const { codes, megabytes } = JSON.parse(execFileSync(process.execPath, [...flags, ...paths], { cwd: ROOT }));
  expect(codes).toEqual(['archive_too_large', 'archive_too_large', 'corrupt_document', 'corrupt_document']);
  expect(megabytes).toBeLessThan(450);
});

test.for([
  ['too many tags', () => wordFile('<a/>'.repeat(1_600_000)), 'archive_too_large'],
  ['a name of very many folders', () => wordFile('', { [`${'a/'.repeat(100)}b`]: '' }), 'archive_too_large'],
  [
    'tags within tags without end',
    () => wordFile(`${'<a>'.repeat(50_000)}${'</a>'.repeat(50_000)}`),
    'corrupt_document',
  ],
  ['an entity of its own', () => wordFile('<w:p><w:r><w:t>&secret;</w:t></w:r></w:p>'), 'corrupt_document'],
  ['its end cut off', () => wordFile('').subarray(0, -30), 'corrupt_document'],
])('a document with %s is refused', async ([, build, code]) => {
  expect(await outcomeOf(build())).toBe(code);
});

test('the number of entries is checked before they are listed', async () => {
  const file = wordFile('');
  for (const offset of [14, 12]) file.writeUInt16LE(60_000, file.length - offset);
  await expect(openDocument(file)).rejects.toMatchObject({ message: expect.stringContaining('10,000 entries') });
});

const VALUES = [
  '0',
  '1',
  '9',
  '-1',
  '99999999999',
  'true',
  'restart',
  '',
  'g 999999999 2',
  '0 0 0 0',
  '1e308 1 NaN',
  'M 1 1 L 9 9 C',
];

/** Any nesting of a format's own tags, with odd values in its own attributes. */
function xmlOf(names, attributes) {
  const pairs = fc.dictionary(fc.constantFrom(...attributes.split(' ')), fc.constantFrom(...VALUES), { maxKeys: 3 });
  return fc.letrec((tie) => ({
    tags: fc
      .array(fc.oneof({ maxDepth: 6 }, fc.constantFrom('字', 'M 0 0 L 5 5'), tie('tag'), tie('tag')), { maxLength: 3 })
      .map((all) => all.join('')),
    tag: fc.tuple(fc.constantFrom(...names.split(' ')), pairs, tie('tags')).map(([name, values, inner]) => {
      const written = Object.entries(values).map(([key, value]) => `${key}="${value}"`);
      return `<${name} ${written.join(' ')}>${inner}</${name}>`;
    }),
  })).tags;
}

test.for([
  [
    'Word',
    wordFile,
    xmlOf('p r t tbl tr tc tcPr vMerge gridSpan pPr numPr numId outlineLvl del blip chart sym', 'val embed id'),
  ],
  [
    'PowerPoint',
    (xml) => slidesFile([xml]),
    xmlOf('sp txBody p r t pPr buAutoNum tbl tr tc blip relIds', 'lvl startAt gridSpan vMerge hMerge'),
  ],
  [
    'OFD',
    (xml) => ofdFile([xml]),
    xmlOf(
      'TextObject TextCode PathObject AbbreviatedData ImageObject CompositeObject',
      'Boundary CTM Size DeltaX DeltaY ResourceID',
    ),
  ],
])('any nesting of the tags of %s opens', async ([name, build, xml]) => {
  const opens = async (content) => (await outcomeOf(build(content))) === 'opened';
  await fc.assert(fc.asyncProperty(xml, opens), { seed: 16, numRuns: name === 'OFD' ? 15 : 150 });
});

test('a file with any byte changed opens, or gets a clear error', async () => {
  const files = [wordFile('<w:p><w:r><w:t>Text</w:t></w:r></w:p>'), slidesFile(['']), ofdFile([ofdText('字', 9, 9)])];
  const change = fc.tuple(fc.constantFrom(...files), fc.nat(), fc.nat(255));
  const isClear = async ([file, at, byte]) => {
    const changed = Buffer.from(file).fill(byte, at % file.length, (at % file.length) + 1);
    return ['opened', 'corrupt_document', 'archive_too_large', 'unsupported_format'].includes(await outcomeOf(changed));
  };
  await fc.assert(fc.asyncProperty(change, isClear), { seed: 16, numRuns: 80 });
});

test("OFD's steps come out the same whether or not repeats are counted", () => {
  const repeats = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: -9, max: 9 })), { minLength: 1 });
  const agrees = (pairs) => {
    const steps = pairs.flatMap(([times, step]) => Array(times).fill(step));
    expect(stepsOf(pairs.map(([times, step]) => `g ${times} ${step}`).join(' '), steps.length)).toEqual(steps);
    expect(stepsOf(steps.join(' '), steps.length)).toEqual(steps);
  };
  fc.assert(fc.property(repeats, agrees), { seed: 16 });
});
