/** Keeps Guten OCR warm in a process of its own, and answers each path with its text. The argument is where it is installed. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const entry = createRequire(join(process.argv[2], 'package.json')).resolve('@gutenye/ocr-node');
const { default: Ocr } = await import(pathToFileURL(entry));
const ocr = await Ocr.create();
process.on('message', async (path) => process.send((await ocr.detect(path)).map(({ text }) => text).join('\n')));
process.send('ready');
