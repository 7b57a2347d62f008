/** Takes a picture of each monitor. The pictures exist only in memory. */
import {
  desktopCapturer,
  type DesktopCapturerSource,
  type Display,
  type NativeImage,
  shell,
  type Size,
  systemPreferences,
} from 'electron';
import { areaOf } from '../../page/box.ts';
import { bestOf, groupBy } from '../../page/statistics.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import { IS_WAYLAND } from '../runtime.ts';
import { pairWithPictures, sizeToAskFor } from './monitors.ts';

export interface FrozenMonitor {
  display: Display;
  picture: NativeImage;
}

/** Long enough to answer Wayland's question. Some of its desktops never reply at all. */
const PATIENCE_MS = 60_000;

function whyNoPicture(): SightbridgeError {
  if (process.platform === 'darwin') {
    return new SightbridgeError(
      'screen_permission',
      'macOS does not let Sightbridge see the screen.',
      'In System Settings, open Privacy & Security, then Screen Recording. Switch on Sightbridge, or the terminal that runs it, and start that again.',
    );
  }
  if (IS_WAYLAND) {
    return new SightbridgeError(
      'screen_not_shared',
      'The desktop did not share the screen with Sightbridge.',
      'Try again, choose a screen when it asks, and press Share. If it never asks, install PipeWire and the xdg-desktop-portal of your desktop.',
    );
  }
  return new SightbridgeError(
    'screen_unavailable',
    'The system gave no picture of the screen.',
    'Try again, or copy a screenshot with the system’s own tool and read the clipboard.',
  );
}

/** None where the system refuses, or is silent. */
function askForSources(thumbnailSize: Size): Promise<DesktopCapturerSource[]> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve([]), PATIENCE_MS);
    desktopCapturer
      .getSources({ types: ['screen'], thumbnailSize })
      .then(resolve, () => resolve([]))
      .finally(() => clearTimeout(timer));
  });
}

async function grab(displays: Display[], size: Size): Promise<FrozenMonitor[]> {
  const sources = await askForSources(size);
  const seen = sources.filter(({ thumbnail }) => !thumbnail.isEmpty());
  const pairs = pairWithPictures(
    displays,
    seen.map(({ display_id, thumbnail }) => ({ displayId: display_id, size: thumbnail.getSize() })),
  );
  return pairs.flatMap((index, place) =>
    index === undefined ? [] : [{ display: displays[place], picture: seen[index].thumbnail }],
  );
}

/** One grab fits every monitor to the same size, so each resolution needs a grab of its own. */
async function grabEach(displays: Display[]): Promise<FrozenMonitor[]> {
  const frozen: FrozenMonitor[] = [];
  for (const alike of groupBy(displays, (display) => JSON.stringify(sizeToAskFor(display))).values()) {
    const all = await grab(displays, sizeToAskFor(alike[0]));
    frozen.push(...all.filter(({ display }) => alike.includes(display)));
  }
  return frozen;
}

/** Wayland asks the user at every grab, and gives only the monitor that they choose. */
function grabShared(displays: Display[]): Promise<FrozenMonitor[]> {
  return grab(displays, bestOf(displays.map(sizeToAskFor), areaOf) as Size);
}

export async function freezeMonitors(displays: Display[]): Promise<FrozenMonitor[]> {
  // Grabbing comes first, as only that makes macOS ask, and list the app. Unallowed, it may give the wallpaper alone.
  const frozen = await (IS_WAYLAND ? grabShared(displays) : grabEach(displays));
  const isAllowed = process.platform !== 'darwin' || systemPreferences.getMediaAccessStatus('screen') === 'granted';
  if (frozen.length === 0 || !isAllowed) throw whyNoPicture();
  return frozen;
}

/** On macOS. */
export function openScreenPermission(): Promise<void> {
  return shell.openExternal('x-apple.systempreferences:com.apple.preference.security?Privacy_ScreenCapture');
}
