/** The page that lies over a monitor during a capture. */
import { render } from 'preact';
import type { OverlayApi, OverlayScene } from '../../main/protocol/capture.ts';
import { chooseLanguage } from '../../main/protocol/messages/messages.ts';
import { CaptureView } from './capture-view.tsx';

const { overlay } = window as unknown as { overlay: OverlayApi };
const canvas = document.querySelector('canvas')?.getContext('bitmaprenderer', { alpha: false });

function draw(scene: OverlayScene): void {
  document.documentElement.lang = scene.language;
  render(<CaptureView scene={scene} overlay={overlay} />, document.querySelector('main') as Element);
}

// While the window is still hidden, this loads the fonts, for which the user would otherwise wait.
draw({ width: 1, height: 1, hasOtherMonitors: false, language: chooseLanguage('auto', navigator.language) });

overlay.onScene(async (scene, jpeg) => {
  const decoding = createImageBitmap(new Blob([jpeg]));
  draw(scene);
  canvas?.transferFromImageBitmap(await decoding);
  overlay.drawn();
});
