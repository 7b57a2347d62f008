import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Box, intersection, overlaps, padded, spanning } from '../../main/page/box.ts';
import type { OverlayChoice } from '../../main/protocol/capture.ts';
import { type DrawnMark, LONGEST_NOTE, MOST_DRAWN_MARKS } from '../../main/protocol/drawn-marks.ts';
import type { Messages } from '../../main/protocol/messages/messages.ts';
import { IconButton } from '../controls/icon.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { SMALLEST_REGION_SIDE } from '../regions.ts';
import { Stage } from './stage.tsx';

type Size = Pick<Box, 'width' | 'height'>;

interface Props {
  screen: Size;
  region: Box;
  words: Messages;
  onEnd(choice?: OverlayChoice): void;
}

/** A slip of the hand is no mark, nor is one about something outside the region. An arrow may come from outside. */
function isMeant({ shape, from, to }: DrawnMark, region: Box): boolean {
  const { width, height } = intersection(spanning(from, to), region);
  if (shape === 'box') return Math.min(width, height) >= SMALLEST_REGION_SIDE;
  return (
    overlaps(spanning(to, to), region) &&
    !overlaps(spanning(from, from), padded(spanning(to, to), SMALLEST_REGION_SIDE))
  );
}

function inRegion({ from, to, ...mark }: DrawnMark, { x, y }: Box): DrawnMark {
  return { ...mark, from: { x: from.x - x, y: from.y - y }, to: { x: to.x - x, y: to.y - y } };
}

/** A note with no mark is about the whole region. */
function aroundAll({ x, y, width, height }: Box): DrawnMark {
  return { shape: 'box', from: { x, y }, to: { x: x + width, y: y + height } };
}

function Shape({ mark: { shape, from, to } }: { mark: DrawnMark }): VNode {
  if (shape === 'box') return <rect class="pen" {...spanning(from, to)} />;
  return <path class="pen" d={`M${from.x} ${from.y}L${to.x} ${to.y}`} marker-end="url(#head)" />;
}

/** Places an element by its corners in the screen's pixels, for the style sheet to keep in sight. */
function placeOf({ x, y, width, height }: Box, screen: Size): Record<string, string> {
  return {
    '--left': `${(100 * x) / screen.width}vw`,
    '--top': `${(100 * y) / screen.height}vh`,
    '--right': `${(100 * (x + width)) / screen.width}vw`,
    '--bottom': `${(100 * (y + height)) / screen.height}vh`,
  };
}

export function Marking({ screen, region, words: { capture: words, common }, onEnd }: Props): VNode {
  const [shape, setShape] = useState<DrawnMark['shape']>('box');
  const [marks, setMarks] = useState<DrawnMark[]>([]);
  const [drawing, setDrawing] = useState<DrawnMark>();
  /** Typed before anything was drawn. The first mark takes it over. */
  const [earlyNote, setEarlyNote] = useState('');
  const noteField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => noteField.current?.focus(), [marks.length]);
  const latest = marks.at(-1);

  function add(mark: DrawnMark): void {
    setDrawing(undefined);
    if (!isMeant(mark, region) || marks.length === MOST_DRAWN_MARKS) return;
    setMarks([...marks, { ...mark, note: earlyNote || undefined }]);
    setEarlyNote('');
  }

  function setNote(note: string): void {
    if (latest) setMarks([...marks.slice(0, -1), { ...latest, note }]);
    else setEarlyNote(note);
  }

  function finish(event: Event): void {
    event.preventDefault();
    const all = earlyNote.trim() ? [{ ...aroundAll(region), note: earlyNote }] : marks;
    onEnd({ region, marks: all.map((mark) => inRegion(mark, region)) });
  }

  const hasRoomBelow = screen.height - region.y - region.height >= region.y;
  return (
    <div class="surface">
      <Stage
        screen={screen}
        region={region}
        onDrag={(drag) => setDrawing({ shape, ...drag })}
        onRelease={(drag) => add({ shape, ...drag })}
      >
        <marker id="head" viewBox="0 0 6 6" refX="4.5" refY="3" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0 0 6 3 0 6z" />
        </marker>
        {[...marks, ...(drawing ? [drawing] : [])].map((mark, index) => (
          <Shape key={index} mark={mark} />
        ))}
      </Stage>
      {marks.map(({ shape: drawn, from, to, note }, index) => (
        <p key={index} class="note" hidden={!note} style={placeOf(spanning(from, drawn === 'box' ? to : from), screen)}>
          {note}
        </p>
      ))}
      <form
        class={hasRoomBelow ? 'bar tools below' : 'bar tools above'}
        style={placeOf(region, screen)}
        aria-label={words.title}
        onSubmit={finish}
      >
        <Segmented label={words.tools} choices={words.shapes} value={shape} onChange={(chosen) => setShape(chosen)} />
        <input
          ref={noteField}
          aria-label={words.note}
          placeholder={latest ? words.noteOnMark : words.noteOnRegion}
          maxLength={LONGEST_NOTE}
          value={latest ? (latest.note ?? '') : earlyNote}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
        <IconButton icon="undo" label={words.undo} disabled={!latest} onClick={() => setMarks(marks.slice(0, -1))} />
        <IconButton icon="close" label={common.cancel} onClick={() => onEnd()} />
        <button class="button primary">{words.read}</button>
      </form>
    </div>
  );
}
