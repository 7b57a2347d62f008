/** The app as `sightbridge capture` starts it: no tray, hotkey or watcher, and no lock, so the real app may run too. */
import { app } from 'electron';
import type { Home } from '../../exchange/home.ts';
import { loadSettings } from '../../exchange/settings-file.ts';
import { type CaptureReply, LAST_REGION_FLAG } from '../../protocol/capture.ts';
import { toFailure } from '../../protocol/errors.ts';
import { appLanguage, applyTheme } from '../appearance.ts';
import { appRuntime } from '../runtime.ts';
import { windowSession } from '../window/pages.ts';
import { Capturer } from './capturer.ts';

export async function captureForCommand(home: Home): Promise<void> {
  // A screen must never stay frozen for a command that has ended.
  process.once('disconnect', () => app.exit());
  app.dock?.hide();
  const { settings } = loadSettings(home);
  applyTheme(settings);
  const capturer = new Capturer(home, windowSession({ home, runtime: appRuntime() }));
  const reply = await capturer.capture(appLanguage(settings), process.argv.includes(LAST_REGION_FLAG)).then(
    (capture): CaptureReply => ({ value: capture && { ...capture, png: Buffer.from(capture.png).toString('base64') } }),
    (error: unknown): CaptureReply => ({ failure: toFailure(error) }),
  );
  process.send?.(reply, () => app.exit());
}
