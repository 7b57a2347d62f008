/** The page that lies over a monitor during a capture. */
import { render } from 'preact';
import type { OverlayApi, OverlayScene } from '../../main/protocol/capture.ts';
import { CaptureView } from './capture-view.tsx';

const { overlay } = window as unknown as { overlay: OverlayApi };

function draw({ width, height, pixels }: OverlayScene): void {
  const canvas = Object.assign(document.querySelector('canvas') as HTMLCanvasElement, { width, height });
  // Unlike ImageData, a frame takes the screen's own order of colours.
  const frame = new VideoFrame(pixels, { format: 'BGRX', codedWidth: width, codedHeight: height, timestamp: 0 });
  canvas.getContext('2d', { alpha: false })?.drawImage(frame, 0, 0);
  frame.close();
}

overlay.onScene((scene) => {
  draw(scene);
  document.documentElement.lang = scene.language;
  render(<CaptureView scene={scene} overlay={overlay} />, document.querySelector('main') as Element);
  overlay.drawn();
});
