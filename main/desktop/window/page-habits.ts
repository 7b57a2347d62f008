/** What people expect of any page, and Electron leaves out. */
import { Menu, type WebContents } from 'electron';
import type { Messages } from '../../protocol/messages/messages.ts';

const ZOOM_STEPS: Record<string, number | undefined> = { '=': 0.5, '+': 0.5, '-': -0.5, '0': 0 };
const MOST_ZOOM = 2;

export function addEditMenu(contents: WebContents, words: () => Messages): void {
  contents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role, label: words().edit[role] }))).popup();
  });
}

export function addZoomKeys(contents: WebContents): void {
  contents.on('before-input-event', (_event, { type, key, control, meta, alt, shift }) => {
    const step = ZOOM_STEPS[key];
    if (type !== 'keyDown' || !(control || meta) || alt || (shift && key !== '+') || step === undefined) return;
    contents.zoomLevel = step && Math.max(-MOST_ZOOM, Math.min(contents.zoomLevel + step, MOST_ZOOM));
  });
}
