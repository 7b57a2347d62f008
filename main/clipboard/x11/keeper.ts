/** A process that holds the text from its input on the clipboard until the next copy, and says when it does. */
import { buffer } from 'node:stream/consumers';
import { XDisplay } from './display.ts';
import { ownSelection, textFormats } from './own-selection.ts';

const text = await buffer(process.stdin);
const display = await XDisplay.connect();
await ownSelection(display, textFormats(text), () => display.close());
process.stdout.write('ready');
