import { contextBridge, ipcRenderer } from 'electron';
import { CALL_NAMES, channelOf, type Events, type WindowApi } from '../main/protocol/ipc.ts';

function subscription<Name extends keyof Events>(name: Name): (listener: (value: Events[Name]) => void) => () => void {
  return (listener) => {
    // Electron's event would hand the page the whole of ipcRenderer.
    const forward = (_event: unknown, value: Events[Name]): void => listener(value);
    ipcRenderer.on(channelOf(name), forward);
    return () => void ipcRenderer.off(channelOf(name), forward);
  };
}

const calls = CALL_NAMES.map((name) => [name, (input: unknown) => ipcRenderer.invoke(channelOf(name), input)]);

const api: WindowApi = {
  calls: Object.fromEntries(calls),
  events: { state: subscription('state'), history: subscription('history'), navigate: subscription('navigate') },
};

contextBridge.exposeInMainWorld('sightbridge', api);
