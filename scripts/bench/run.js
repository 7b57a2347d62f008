/** `npm run bench [-- PART... --against COMMIT]` measures each part against its targets. Run it on an idle machine. */
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';

const PARTS = [
  'captures',
  'ocr',
  'speed',
  'stages',
  'heavy',
  'design',
  'text-pdf',
  'bridge',
  'hook',
  'desktop',
  'window',
  'overlay',
];

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: { against: { type: 'string' } },
});
const chosen = positionals.length > 0 ? positionals : PARTS;
const unknown = chosen.filter((part) => !PARTS.includes(part));
if (unknown.length > 0)
  throw new Error(`There is no part called ${unknown.join(', ')}. The parts are ${PARTS.join(', ')}.`);

function describe({ measure, value, unit, atMost, atLeast }) {
  const target = atMost === undefined ? (atLeast === undefined ? '' : `at least ${atLeast}`) : `at most ${atMost}`;
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  return `| ${measure} | ${Number(value.toPrecision(3))} ${unit} | ${target}${isMet ? '' : ' (MISSED)'} |`;
}

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const part of chosen) {
  const { default: run } = await import(`./${part}.js`);
  const rows = await run(options);
  console.log(`\n## ${part}\n\n| Measure | Result | Target |\n|---|---|---|\n${rows.map(describe).join('\n')}`);
}
