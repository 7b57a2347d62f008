import { join, parse } from 'node:path';
import { app, dialog } from 'electron';
import { parseSaveTarget } from '../../exchange/save-target.ts';
import { MESSAGES } from '../../protocol/messages/messages.ts';
import { saveResult } from '../../supervisor/save.ts';
import type { DesktopApp } from '../desktop-app.ts';
import type { Library } from '../results/library.ts';
import { dialogParent } from './app-window.ts';
import type { Handlers } from './gate.ts';

/** The page never names a path: only the system's dialog does. */
export function saveHandlers(desktop: DesktopApp, library: Library): Pick<Handlers, 'saveResult'> {
  return {
    async saveResult({ id, format, password }) {
      const { result } = library.shown(id);
      const { name, ext } = parse(result.name);
      const isSourceName = ext.toLowerCase() === `.${format}`;
      const { filePath } = await dialog.showSaveDialog(dialogParent(), {
        defaultPath: join(app.getPath('documents'), `${name}${isSourceName ? '-ocr' : ''}.${format}`),
        filters: [{ name: MESSAGES[desktop.state.language].save.formats[format], extensions: [format] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (!filePath) return false;
      // Linux's dialog adds no ending to a name that was typed without one.
      await saveResult(
        desktop.connection,
        result,
        parseSaveTarget(parse(filePath).ext ? filePath : `${filePath}.${format}`),
        { password },
      );
      return true;
    },
  };
}
