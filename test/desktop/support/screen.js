import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import x11 from 'x11';
import { XDisplay } from '../../../main/clipboard/x11/display.ts';
import { ownSelection } from '../../../main/clipboard/x11/own-selection.ts';
import { findProgram } from '../../support/needs.js';

/** Nothing started here outlives this, even where the test runner is killed. */
const LIFETIME_SECONDS = '900';
const XCLIP = ['-selection', 'clipboard'];

/** Why a screen with these further programs cannot be had, if it cannot. */
export function whyNoScreen(...programs) {
  if (process.platform !== 'linux') return 'needs Linux and Xvfb';
  const missing = ['Xvfb', 'xclip', 'xdotool', ...programs].filter((name) => !findProgram(name));
  return missing.length > 0 ? `needs ${missing.join(', ')}` : undefined;
}

/** An X server of the test's own, with the hands of a user: keys, pointer, copy and paste. */
export class Screen {
  #children = [];
  #display;

  static async start(size = '1280x900') {
    const screen = new Screen();
    const options = ['-displayfd', '1', '-screen', '0', `${size}x24`, '-nolisten', 'tcp', '-noreset'];
    const [number] = await once(screen.launch('Xvfb', options, ['ignore', 'pipe', 'ignore']).stdout, 'data');
    screen.env = { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '' };
    screen.#display = await XDisplay.connect(screen.env.DISPLAY);
    return screen;
  }

  launch(program, args, stdio = 'ignore') {
    const child = spawn('timeout', [LIFETIME_SECONDS, program, ...args], {
      env: { ...process.env, ...this.env },
      stdio,
    });
    this.#children.push(child);
    return child;
  }

  async #run(program, args) {
    const options = { env: { ...process.env, ...this.env }, encoding: 'buffer', maxBuffer: Infinity, timeout: 30_000 };
    return (await promisify(execFile)(program, args, options)).stdout;
  }

  async xdotool(...args) {
    return String(await this.#run('xdotool', args.map(String))).trim();
  }

  /** Gives a function that presses keys, by their codes, with none of the delay of starting xdotool. */
  async keyboard() {
    const { client } = this.#display;
    const fake = await promisify(client.require).call(client, 'xtest');
    return (codes) => {
      for (const code of codes) fake.FakeInput(fake.KeyPress, code, 0, 0, 0, 0);
      for (const code of codes.toReversed()) fake.FakeInput(fake.KeyRelease, code, 0, 0, 0, 0);
    };
  }

  /** The green of one pixel, from 0 to 255. */
  async brightnessAt(x, y) {
    const { client } = this.#display;
    const [Z_PIXMAP, ALL_PLANES] = [2, 0xffffffff];
    const { root } = client.display.screen[0];
    return (await promisify(client.GetImage).call(client, Z_PIXMAP, root, x, y, 1, 1, ALL_PLANES)).data[1];
  }

  /** Copies with xclip, which sends large data in pieces as real programs do. */
  async copy(data, format = 'UTF8_STRING') {
    const before = await this.#owner();
    this.launch('xclip', [...XCLIP, '-quiet', '-target', format], ['pipe', 'ignore', 'ignore']).stdin.end(data);
    while ([before, 0].includes(await this.#owner())) await sleep(10);
  }

  copyImage(bytes) {
    return this.copy(bytes, 'image/png');
  }

  /** Copies several formats at once. Gives a list that grows by the name of each format that anyone asks for. */
  async copyFormats(content) {
    const asked = [];
    const bytes = Object.entries(content).map(([format, data]) => [format, Buffer.from(data)]);
    // The listening begins first, since a watcher may ask before we know our own window.
    const stopListening = this.#display.listen(async (event) => {
      if (event.owner !== (await owning)) return;
      if (event.name === 'SelectionClear') stopListening();
      if (event.name === 'SelectionRequest') asked.push(await this.#display.atomName(event.target));
    });
    const owning = ownSelection(this.#display, Object.fromEntries(bytes)).then(() => this.#owner());
    await owning;
    return asked;
  }

  /** Copies as a program that encodes its PNG only when asked, or with no bytes, that then fails to. Gives what was asked for. */
  async copySlowly(bytes, delayMs) {
    const display = this.#display;
    const { client } = display;
    const [selection, targets, atom, png] = await Promise.all(
      ['CLIPBOARD', 'TARGETS', 'ATOM', 'image/png'].map((name) => display.atom(name)),
    );
    const window = display.createWindow();
    const asked = [];
    display.listen(async ({ name, owner, requestor, target, property, time }) => {
      if (name !== 'SelectionRequest' || owner !== window) return;
      asked.push(await display.atomName(target));
      if (target === png) await sleep(delayMs);
      if (target === targets) client.ChangeProperty(0, requestor, property, atom, 32, [targets, png]);
      else if (bytes) client.ChangeProperty(0, requestor, property, png, 8, bytes);
      const answer = { time, requestor, selection, target, property: target === targets || bytes ? property : 0 };
      client.SendEvent(requestor, 0, 0, { name: 'SelectionNotify', type: x11.eventTypes.SelectionNotify, ...answer });
    });
    client.SetSelectionOwner(window, selection);
    return asked;
  }

  /** Calls back the moment that anyone copies. */
  async onCopy(listener) {
    const { client } = this.#display;
    const fixes = await promisify(client.require).call(client, 'fixes');
    const selection = await this.#display.atom('CLIPBOARD');
    fixes.SelectSelectionInput(this.#display.createWindow(), selection, fixes.SelectionEventMask.SetSelectionOwner);
    this.#display.listen((event) => event.type === fixes.firstEvent && listener());
  }

  async #owner() {
    const { client } = this.#display;
    return promisify(client.GetSelectionOwner).call(client, await this.#display.atom('CLIPBOARD'));
  }

  paste(format) {
    return this.#run('xclip', [...XCLIP, '-out', '-target', format]);
  }

  async formats() {
    return String(await this.paste('TARGETS').catch(() => '')).split('\n');
  }

  /** Undefined where the clipboard holds no text. */
  async pasteText() {
    return (await this.formats()).includes('UTF8_STRING') ? String(await this.paste('UTF8_STRING')) : undefined;
  }

  async stop() {
    this.#display.close();
    const running = this.#children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill() && once(child, 'exit')));
  }
}

/** A screen for one test, which is skipped where there can be none. */
export async function scratchScreen(context, ...programs) {
  const reason = whyNoScreen(...programs);
  if (reason) context.skip(reason);
  const screen = await Screen.start();
  context.onTestFinished(() => screen.stop());
  return screen;
}
