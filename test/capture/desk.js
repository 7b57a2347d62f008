/** A screen with a real terminal on it, and the hands of someone who captures from it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/bridge.js';

export const CAPTURE_KEYS = 'ctrl+shift+8';
export const CAPTURE_CODES = [37, 50, 17];
export const LINES = ['Build 4471 failed', 'Retry in 25 seconds'];
export const SECRET = 'Private 9936';
/** In units that the scale multiplies: round the two lines, and round the number of the first. */
export const REGION = { left: 104, top: 204, right: 560, bottom: 330 };
export const NUMBER = { left: 226, top: 216, right: 312, bottom: 252 };
/** A white spot of the terminal, outside the region. */
const PROBE = { x: 110, y: 440 };
/** In the black block that ends the terminal's text. */
const LAST_WRITTEN = { x: 138, y: 412 };
const WHITE = 255;
const DIMMED_WHITE = 166;

export class Desk {
  constructor(screen, scale = 1) {
    this.screen = screen;
    this.scale = scale;
  }

  /** It draws no frames, so that the terminal is at the same place with it as without. */
  async openWindowManager(home) {
    const rule = '<applications><application class="*"><decor>no</decor></application></applications>';
    const config = home.write(
      'openbox.xml',
      `<openbox_config xmlns="http://openbox.org/3.4/rc">${rule}</openbox_config>`,
    );
    const ready = join(home.folder, 'openbox-ready');
    this.screen.launch('openbox', ['--config-file', config, '--startup', `touch ${ready}`]);
    await until(() => existsSync(ready));
  }

  async openTerminal() {
    const { screen, scale } = this;
    const look = ['-fa', `DejaVu Sans Mono:pixelsize=${30 * scale}`, '-bg', 'white', '-fg', 'black', '-cr', 'white'];
    const place = ['-geometry', `30x7+${100 * scale}+${196 * scale}`, '-b', String(20 * scale), '-bw', '0'];
    const script = `printf '%s\\n' '${LINES.join("' '")}' '' '' '${SECRET}'; printf '\\033[7m  '; exec cat`;
    screen.launch('xterm', [...look, ...place, '-e', 'sh', '-c', script]);
    await this.untilThawed();
    return this;
  }

  #brightnessAt({ x, y }) {
    return this.screen.brightnessAt(x * this.scale, y * this.scale);
  }

  /** The overlay shows the terminal, dimmed: it is mapped, and drawn too. */
  async isFrozen() {
    return Math.abs((await this.#brightnessAt(PROBE)) - DIMMED_WHITE) <= 2;
  }

  async untilFrozen() {
    await until(() => this.isFrozen());
    await until(async () => /capture/.test(await this.screen.xdotool('getwindowfocus', 'getwindowname').catch(String)));
  }

  /** The terminal is in sight, and has drawn its text again. */
  async untilThawed() {
    await until(async () => (await this.#brightnessAt(PROBE)) === WHITE);
    await until(async () => (await this.#brightnessAt(LAST_WRITTEN)) === 0);
  }

  async freeze() {
    await this.untilThawed();
    await this.screen.xdotool('key', CAPTURE_KEYS);
    await this.untilFrozen();
  }

  /** From its top left corner to the other, with a key held if one is given. */
  drag({ left, top, right, bottom }, key) {
    const to = (x, y) => ['mousemove', Math.round(x * this.scale), Math.round(y * this.scale)];
    const moves = [...to(left, top), 'mousedown', 1, ...to(right - 9, bottom - 9), ...to(right, bottom), 'mouseup', 1];
    return this.screen.xdotool(...(key ? ['keydown', key, ...moves, 'keyup', key] : moves));
  }
}
