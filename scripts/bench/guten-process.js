/** Keeps Guten OCR warm in a process of its own, and answers each path with its text. The argument is where it is installed. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const entry = createRequire(join(process.argv[2], 'package.json')).resolve('@gutenye/ocr-node');
const { default: Ocr } = await import(pathToFileURL(entry));
const ocr = await Ocr.create();
console.log(JSON.stringify('ready'));
for await (const line of createInterface({ input: process.stdin })) {
  const texts = (await ocr.detect(JSON.parse(line))).map(({ text }) => text);
  console.log(JSON.stringify(texts.join('\n')));
}
