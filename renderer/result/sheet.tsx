/** A page's picture, with what is drawn over it. A drag across it picks a region. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Box, spanning } from '../../main/page/box.ts';
import { keptWithin, pathAround, pointerOn, regionAfterKey } from '../regions.ts';
import { useShell } from '../shell.ts';

type Size = Pick<Box, 'width' | 'height'>;

/** In pixels of the screen. A shorter way is a click. */
const SHORTEST_DRAG = 5;

interface Picking {
  page: Size;
  /** In pixels of the page. */
  region?: Box;
  onRegion(region: Box): void;
  onConfirm(): void;
}

function RegionPicker({ page, region, onRegion, onConfirm }: Required<Picking>): VNode {
  const words = useShell().words.result;
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const own = surface.current;
    const stage = own?.closest<HTMLElement>('.stage');
    own?.focus({ preventScroll: true });
    return () => void (document.activeElement === own && stage?.focus({ preventScroll: true }));
  }, []);

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter') onConfirm();
    const changed = regionAfterKey(page, region, event);
    if (!changed) return;
    event.preventDefault();
    onRegion(changed);
  }

  return (
    <div
      ref={surface}
      class="region-picker"
      role="application"
      aria-label={words.regionHelp}
      tabIndex={0}
      onKeyDown={press}
    >
      <svg viewBox={`0 0 ${page.width} ${page.height}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={pathAround(page, region)} />
        <rect {...region} />
      </svg>
    </div>
  );
}

interface Props extends Picking {
  picture: string;
  name: string;
  isEnlarged: boolean;
  onMissing(): void;
  /** Shapes, in pixels of the page. */
  children: ComponentChildren;
}

export function Sheet({ picture, name, isEnlarged, onMissing, children, ...picking }: Props): VNode {
  const words = useShell().words.reading;
  const { page, region, onRegion } = picking;
  const [isLoaded, setLoaded] = useState(false);
  const pressed = useRef<{ at: Pick<Box, 'x' | 'y'>; event: PointerEvent } | undefined>(undefined);

  function drag(event: PointerEvent): void {
    if (!pressed.current || event.buttons !== 1) return;
    const { at, event: first } = pressed.current;
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SHORTEST_DRAG) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    onRegion(keptWithin(page, spanning(at, pointerOn(page, event))));
  }

  return (
    <div
      class={isEnlarged ? 'sheet enlarged' : 'sheet'}
      style={{ '--page-width': `${page.width}px`, 'aspectRatio': `${page.width} / ${page.height}` }}
      aria-busy={!isLoaded}
      onPointerDown={(event) => (pressed.current = { at: pointerOn(page, event), event })}
      onPointerMove={drag}
      onPointerUp={() => (pressed.current = undefined)}
    >
      <img src={picture} alt={name} draggable={false} onLoad={() => setLoaded(true)} onError={onMissing} />
      <svg viewBox={`0 0 ${page.width} ${page.height}`} preserveAspectRatio="none" aria-hidden="true">
        {children}
      </svg>
      {!isLoaded && (
        <p class="loading">
          <progress aria-label={words.loadingPage} />
          {words.loadingPage}
        </p>
      )}
      {region && <RegionPicker {...picking} region={region} />}
    </div>
  );
}
