import { join } from 'node:path';
import { app, type Display, screen, type Session } from 'electron';
import { attempt, readJson, writeAtomically } from '../../exchange/files.ts';
import type { Home } from '../../exchange/home.ts';
import type { Box } from '../../page/box.ts';
import { type Capture, choiceSchema, type OverlayChoice } from '../../protocol/capture.ts';
import type { Language } from '../../protocol/messages/messages.ts';
import { freezeMonitors, type FrozenMonitor } from './freeze.ts';
import { Overlay } from './overlay.ts';

/** Only where it was: nothing of what it showed. */
interface LastRegion {
  monitor: string;
  region: Box;
}

type Chosen = OverlayChoice & { monitor: FrozenMonitor };

/** It changes with the monitor's place, resolution or scaling, after which neither a region nor an overlay fits. */
const keyOf = ({ bounds, scaleFactor }: Display): string => JSON.stringify([bounds, scaleFactor]);

/** Freezes the monitors, and lets the user choose a region of one. */
export class Capturer {
  readonly #lastRegionFile: string;
  readonly #session: Session;
  #overlays = new Map<string, Overlay>();
  #isBusy = false;
  #isQuitting = false;

  constructor(home: Home, session: Session) {
    this.#lastRegionFile = join(home.app, 'last-region.json');
    this.#session = session;
    app.once('before-quit', () => (this.#isQuitting = true));
  }

  get hasLastRegion(): boolean {
    return this.#lastRegion() !== undefined;
  }

  /**
   * Undefined where the user cancels, or is choosing already. `again` takes the last region without asking, if its
   * monitor is still as it was.
   */
  async capture(language: Language, again: boolean): Promise<Capture | undefined> {
    if (this.#isBusy) return undefined;
    this.#isBusy = true;
    try {
      const chosen = await this.#choose(language, again);
      if (!chosen) return undefined;
      const { monitor, region, marks } = chosen;
      // The capture matters more than the memory of its place.
      attempt(() => writeAtomically(this.#lastRegionFile, JSON.stringify({ monitor: keyOf(monitor.display), region })));
      return { png: monitor.picture.crop(region).toPNG(), marks: marks.length > 0 ? marks : undefined };
    } finally {
      this.#isBusy = false;
    }
  }

  /** Has a hidden overlay ready for each monitor, since making one takes longer than freezing the screen. */
  prepare(): void {
    if (this.#isQuitting) return;
    const earlier = this.#overlays;
    const displays = new Map(screen.getAllDisplays().map((display) => [keyOf(display), display]));
    this.#overlays = new Map();
    for (const [key, display] of displays) {
      const kept = earlier.get(key);
      this.#overlays.set(key, kept && !kept.isClosed ? kept : new Overlay(display, this.#session));
    }
    for (const [key, overlay] of earlier) if (!displays.has(key)) overlay.close();
  }

  #lastRegion(): LastRegion | undefined {
    const last = readJson<LastRegion>(this.#lastRegionFile);
    return choiceSchema.shape.region.safeParse(last?.region).success ? last : undefined;
  }

  async #choose(language: Language, again: boolean): Promise<Chosen | undefined> {
    const freezing = freezeMonitors(screen.getAllDisplays());
    if (!again) this.prepare();
    const monitors = await freezing;
    const last = this.#lastRegion();
    const lastMonitor = monitors.find(({ display }) => keyOf(display) === last?.monitor);
    if (again && last && lastMonitor) return { monitor: lastMonitor, region: last.region, marks: [] };

    this.prepare();
    const shown = monitors.flatMap((monitor) => {
      const overlay = this.#overlays.get(keyOf(monitor.display));
      return overlay ? [{ monitor, overlay }] : [];
    });
    if (shown.length === 0) return undefined;
    try {
      await Promise.all(
        shown.map(({ monitor, overlay }, index) => {
          const scene = {
            ...monitor.picture.getSize(),
            lastRegion: monitor === lastMonitor ? last?.region : undefined,
            hasOtherMonitors: shown.length > 1,
            language,
          };
          return overlay.show(scene, monitor.picture, () => shown[(index + 1) % shown.length].overlay.focus());
        }),
      );
      // Showing gives the focus to the last one. Wayland, which cannot be asked for the pointer, has only one.
      if (shown.length > 1) {
        const underPointer = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
        this.#overlays.get(keyOf(underPointer))?.focus();
      }
      return await Promise.race(
        shown.map(({ monitor, overlay }) => overlay.choice.then((choice) => choice && { ...choice, monitor })),
      );
    } finally {
      for (const { overlay } of shown) overlay.close();
    }
  }
}
