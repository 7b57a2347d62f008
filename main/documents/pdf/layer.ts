import type { Box } from '../../protocol/reading.ts';
import { scaled } from '../boxes.ts';
import type { Layer } from '../document.ts';
import { withObjects } from './library.ts';
import type { Sheet } from './render.ts';

interface JsonLine { text: string; bbox: { x: number; y: number; w: number; h: number }; font: { name: string; family: string } }

export function readLayer({ page, toPixels }: Sheet): Layer {
  const json = withObjects((own) => own(page.toStructuredText('')).asJSON(toPixels[0]));
  const lines = (JSON.parse(json).blocks as { lines?: JsonLine[] }[]).flatMap((block) => block.lines ?? []);
  const visible = lines.filter((line) => line.text.trim()).map(({ text, bbox, font }) => {
    const box: Box = scaled({ x: bbox.x, y: bbox.y, width: bbox.w, height: bbox.h }, 1);
    return { text, box, font: font.name, monospaced: font.family === 'monospace', turns: 0 as const, slanted: false };
  });
  return { visible, hidden: [], pictures: [], hasGraphics: true };
}
