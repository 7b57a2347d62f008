/** What passes between the overlay of a capture, the app, and `sightbridge capture`. */
import * as z from 'zod/mini';
import { type DrawnMark, drawnMarksSchema } from './drawn-marks.ts';
import type { Failure } from './errors.ts';
import type { Language } from './messages/messages.ts';

export const CAPTURE_NAME = 'capture.png';
/** With this flag, the app makes one capture for the process that started it, and exits. */
export const CAPTURE_FLAG = '--capture';
export const LAST_REGION_FLAG = '--last-region';

const from = (least: number): z.ZodMiniNumberFormat => z.int().check(z.gte(least));

export const choiceSchema = z.strictObject({
  /** In the monitor's own pixels. */
  region: z.strictObject({ x: from(0), y: from(0), width: from(1), height: from(1) }),
  /** In those of the region. */
  marks: drawnMarksSchema,
});

export type OverlayChoice = z.infer<typeof choiceSchema>;

/** One monitor, frozen. */
export interface OverlayScene {
  width: number;
  height: number;
  lastRegion?: OverlayChoice['region'];
  hasOtherMonitors: boolean;
  language: Language;
}

export const OVERLAY_CHANNELS = { scene: 'scene', drawn: 'drawn', end: 'end', nextMonitor: 'next-monitor' } as const;

/** What the preload script gives the overlay's page as `window.overlay`. */
export interface OverlayApi {
  /** The JPEG is only to be looked at: the region is cut from the exact pixels, which stay in the app. */
  onScene(listener: (scene: OverlayScene, jpeg: Uint8Array<ArrayBuffer>) => void): void;
  /** The scene is drawn, so the window can show. */
  drawn(): void;
  /** With nothing, it cancels. */
  end(choice?: OverlayChoice): void;
  nextMonitor(): void;
}

/** The chosen region alone. Its marks are not painted into it. */
export interface Capture {
  png: Uint8Array;
  marks?: DrawnMark[];
}

/** What the app sends to the command, as JSON: the PNG is in Base64. With neither key, the user cancelled. */
export interface CaptureReply {
  value?: Omit<Capture, 'png'> & { png: string };
  failure?: Failure;
}
