/** The app's window and keys are X11's here, and the clipboard is a real Wayland compositor's. */
import { expect, test } from 'vitest';
import { scratchCompositor } from '../clipboard/compositor.js';
import { scratchApp } from '../desktop/support/app.js';
import { textImage } from '../support/pictures.js';

test("with no window in focus, the hotkey's text reaches Wayland's clipboard", async (context) => {
  const compositor = await scratchCompositor(context);
  await compositor.copyImage(await textImage('Order 5531 has shipped', { size: 32 }));
  const app = await scratchApp(context, { hidden: true, env: { ...compositor.env, GDK_BACKEND: 'x11' } });
  expect(await app.notificationAfter(() => app.pressHotkey())).toContain('The text is on the clipboard');
  expect(await compositor.pasteText()).toContain('Order 5531 has shipped');
});

test('where the clipboard cannot be had, the hotkey says how to mend that, and files are still read', async (context) => {
  const app = await scratchApp(context, { env: { WAYLAND_DISPLAY: 'nowhere', GDK_BACKEND: 'x11', PATH: '/nowhere' } });
  expect(await app.notificationAfter(() => app.pressHotkey())).toContain("Install your system's wl-clipboard");
  await app.drop(app.home.write('room.png', await textImage('Meet in room 417', { size: 32 })));
  await expect.poll(() => app.history().at(0)?.status).toBe('done');
});
