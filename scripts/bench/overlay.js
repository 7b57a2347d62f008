/** How soon the overlay of a capture is on the screen, against a bare grab. Linux only: it needs Xvfb. */
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../main/page/statistics.ts';
import { CAPTURE_CODES, Desk } from '../../test/capture/desk.js';
import { TestApp, whyNoDesktop } from '../../test/desktop/support/app.js';
import { until } from '../../test/support/bridge.js';

const SCREENS = [
  { width: 1920, height: 1080, scale: 1 },
  { width: 3840, height: 2160, scale: 2 },
];
const ROUNDS = 9;
/** Long enough for the next hidden overlay to be made. */
const SETTLE_MS = 1000;
const POLL_MS = 2;

function timeBareGrab(app, thumbnailSize) {
  return app.electron.evaluate(async ({ desktopCapturer }, size) => {
    const start = performance.now();
    await desktopCapturer.getSources({ types: ['screen'], thumbnailSize: size });
    return performance.now() - start;
  }, thumbnailSize);
}

/** From the key until the X server holds the dimmed picture. */
async function timeOverlay(desk, press) {
  const start = performance.now();
  press(CAPTURE_CODES);
  while (!(await desk.isFrozen())) await sleep(POLL_MS);
  const time = performance.now() - start;
  await desk.untilFrozen();
  await desk.screen.xdotool('key', 'Escape');
  await desk.untilThawed();
  return time;
}

async function rowsFor({ width, height, scale }) {
  const flags = [`--force-device-scale-factor=${scale}`];
  const app = await TestApp.start({ hidden: true, screenSize: `${width}x${height}`, flags });
  try {
    const desk = new Desk(app.screen, scale);
    await desk.openWindowManager(app.home);
    await desk.openTerminal();
    await until(async () => (await app.icon()) === 'tray-idle');
    const press = await app.screen.keyboard();
    await sleep(3 * SETTLE_MS);
    const first = await timeOverlay(desk, press);
    const [grabs, overlays] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      await sleep(SETTLE_MS);
      grabs.push(await timeBareGrab(app, { width, height }));
      overlays.push(await timeOverlay(desk, press));
    }
    const name = `${width}×${height} at scale ${scale}`;
    return [
      { measure: `${name}: a bare grab`, value: median(grabs), unit: 'ms' },
      { measure: `${name}: key to overlay`, value: median(overlays), unit: 'ms' },
      {
        measure: `${name}: the overlay, against the grab`,
        value: median(overlays) / median(grabs),
        unit: '×',
        atMost: 3,
      },
      { measure: `${name}: key to overlay, the first time after a start`, value: first, unit: 'ms' },
    ];
  } finally {
    await app.dispose();
  }
}

export default async function run() {
  const reason = whyNoDesktop('xterm', 'openbox');
  if (reason) throw new Error(`The overlay benchmark ${reason}.`);
  const rows = [];
  for (const screen of SCREENS) rows.push(...(await rowsFor(screen)));
  return rows;
}
