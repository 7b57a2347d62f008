import { dialog } from 'electron';
import { readResult } from '../../exchange/results.ts';
import { findLocalServers } from '../../models/local-servers.ts';
import type { DesktopApp } from '../desktop-app.ts';
import { dialogParent } from './app-window.ts';
import type { Handlers } from './gate.ts';

type VisionHandlers = Pick<
  Handlers,
  'addVisionModel' | 'cancelVisionModel' | 'removeVisionModel' | 'findServers' | 'getAnswer'
>;

async function chooseFolder(): Promise<string | undefined> {
  return (await dialog.showOpenDialog(dialogParent(), { properties: ['openDirectory'] })).filePaths[0];
}

export function visionHandlers(desktop: DesktopApp): VisionHandlers {
  const { visionDownloads, connection } = desktop;
  return {
    addVisionModel: async ({ name, fromFolder, mirror }) => {
      const from = fromFolder ? await chooseFolder() : undefined;
      if (from || !fromFolder) await visionDownloads.add(name, { from, endpoint: mirror || process.env.HF_ENDPOINT });
    },
    cancelVisionModel: (name) => visionDownloads.cancel(name),
    removeVisionModel: (name) => visionDownloads.remove(name),
    findServers: () => findLocalServers(),
    getAnswer: (id) => {
      const result = readResult(connection.home, id);
      return result && { text: result.text, notices: result.notices, error: result.error };
    },
  };
}
