/** What the shape network was trained on. A change here needs new weights: see docs/ocr-recognition.md. */
import { UNREADABLE } from '../../page/characters.ts';
import type { StripShape } from './strip.ts';

export const SHAPE_STRIP: StripShape = { height: 24, border: 1, margin: 16, step: 4 };

/** Stands for every Chinese character. The PP-OCR weights tell which. Private use, so no reading can equal it. */
export const HAN = '\ue000';
/** Stands for every letter of another script. */
export const FOREIGN = '\ue001';

export const ASCII = String.fromCharCode(...Array.from({ length: 94 }, (_, i) => 33 + i));
export const ACCENTED = 'àáâãäåæçèéêëìíîïñòóôõöøùúûüýßœąćčęěğłńřśşšźżžÀÁÄÅÇÈÉÑÓÖØÜ';
export const TYPOGRAPHIC = '€£¥©®™°±×÷§µ«»‘’“”„–—…·•¿¡≤≥≠≈²';
export const MARKS = '✓✔√✗✘✕✖✅❌❯›➜→←↑↓●○■▶▼⚠ℹ★█';
export const TREE_LINES = '├└│─┌┐┘┬┴┤┼╭╮╰╯';
export const FULL_WIDTH = '，。、：；！？（）【】《》「」';

/** The network's classes, in the order of its outputs. */
export const SHAPES: string[] = [
  ...` ${HAN}${FOREIGN}${UNREADABLE}${ASCII}${ACCENTED}${TYPOGRAPHIC}${MARKS}${TREE_LINES}${FULL_WIDTH}`,
];

const KNOWN = new Set(SHAPES);

export const isUnnamed = (shape: string): boolean => shape === HAN || shape === FOREIGN || shape === UNREADABLE;

/** The class that a character belongs to. */
export function shapeOf(character: string): string {
  if (KNOWN.has(character)) return character;
  if (/\p{Script=Han}/u.test(character)) return HAN;
  return /[\p{Letter}\p{Mark}]/u.test(character) ? FOREIGN : UNREADABLE;
}
