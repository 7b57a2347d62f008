/** A real system tray in the corner of a screen, and the pointer's way through an icon's menu. */
import { expect } from 'vitest';

const ICON = [14, 14];
/** Beside that of an item. */
const SEPARATOR_HEIGHT = 0.3;
const LEFT_BUTTON = 1;
const RIGHT_BUTTON = 3;

async function windowsOn(screen) {
  const found = await screen
    .xdotool('search', '--onlyvisible', '--maxdepth', 1, '--name', '', 'getwindowgeometry', '--shell', '%@')
    .catch(() => '');
  const geometry = /X=(?<x>-?\d+)\nY=(?<y>-?\d+)\nWIDTH=(?<width>\d+)\nHEIGHT=(?<height>\d+)/g;
  return [...found.matchAll(geometry)].map(({ groups }) =>
    Object.fromEntries(Object.entries(groups).map(([name, value]) => [name, Number(value)])),
  );
}

export async function startPanel(screen) {
  screen.launch('trayer', [
    '--edge',
    'top',
    '--align',
    'left',
    '--widthtype',
    'pixel',
    '--width',
    '120',
    '--height',
    '28',
  ]);
  await expect.poll(async () => (await windowsOn(screen)).some(({ width }) => width === 120)).toBe(true);
}

export async function clickInTrayMenu({ screen, electron }, id) {
  let menu;
  await expect
    .poll(
      async () => {
        menu = (await windowsOn(screen)).find(({ width, height }) => height > 200 && width < 800);
        // The icon takes a moment to dock, and until then a click meets nothing.
        if (!menu) await screen.xdotool('mousemove', ...ICON, 'click', RIGHT_BUTTON);
        return menu;
      },
      { interval: 1000 },
    )
    .toBeDefined();

  const items = await electron.evaluate(() =>
    globalThis.spy.menu.items.map((item) => ({ id: item.id, type: item.type })),
  );
  const heightOf = (some) => some.reduce((sum, { type }) => sum + (type === 'separator' ? SEPARATOR_HEIGHT : 1), 0);
  const middle =
    (heightOf(
      items.slice(
        0,
        items.findIndex((item) => item.id === id),
      ),
    ) +
      0.5) /
    heightOf(items);
  await screen.xdotool(
    'mousemove',
    menu.x + Math.round(menu.width / 2),
    menu.y + Math.round(menu.height * middle),
    'sleep',
    0.3,
    'click',
    LEFT_BUTTON,
  );
}
