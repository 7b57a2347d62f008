import { clipboard as electronClipboard } from 'electron';
import { openClipboard } from '../clipboard/clipboard.ts';
import type { SystemClipboard } from '../clipboard/system-clipboard.ts';

/** Each use gives the reason, and the rest of the app works. */
function unusableClipboard(reason: unknown): SystemClipboard {
  const refuse = (): Promise<never> => Promise.reject(reason);
  return {
    offer: refuse,
    read: refuse,
    readImage: refuse,
    readFiles: refuse,
    writeImage: refuse,
    writeText: refuse,
    watch: () => () => {},
    close: () => {},
  };
}

/** Text goes through Electron, except on Wayland, which silently drops what an unfocused app copies. */
export async function openAppClipboard(): Promise<SystemClipboard> {
  const clipboard = await openClipboard().catch(unusableClipboard);
  if (process.env.WAYLAND_DISPLAY) return clipboard;
  return { ...clipboard, writeText: async (text) => electronClipboard.writeText(text) };
}
