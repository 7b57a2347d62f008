import { contextBridge, ipcRenderer } from 'electron';
import { OVERLAY_CHANNELS, type OverlayApi } from '../main/protocol/capture.ts';

const api: OverlayApi = {
  onScene: (listener) => void ipcRenderer.once(OVERLAY_CHANNELS.scene, (_event, scene, jpeg) => listener(scene, jpeg)),
  drawn: () => ipcRenderer.send(OVERLAY_CHANNELS.drawn),
  end: (choice) => ipcRenderer.send(OVERLAY_CHANNELS.end, choice),
  nextMonitor: () => ipcRenderer.send(OVERLAY_CHANNELS.nextMonitor),
};

contextBridge.exposeInMainWorld('overlay', api);
