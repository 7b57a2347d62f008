/** The pages of an animation are its frames. Unless some are asked for, it gives each whose text differs. */
import type { KeyFrames } from '../documents/document.ts';
import type { Notice } from '../page/notice.ts';
import { plainTextOf } from '../page/tree.ts';
import type { ReadPage } from '../protocol/page-result.ts';

export function withDifferentText(frames: ReadPage[]): ReadPage[] {
  const texts = frames.map((frame) => (frame.error ? frame : plainTextOf(frame).replace(/\s/g, '')));
  return frames.filter((_frame, index) => texts.indexOf(texts[index]) === index);
}

export function animationNotice(frameCount: number, chosen?: KeyFrames): Notice {
  const sentences = [
    `This is an animation, and its pages are its ${frameCount} frames.`,
    chosen && 'Those that repeat the text of an earlier one are left out.',
    chosen?.passedOver && `So are ${chosen.passedOver} that were not read, and may differ.`,
  ];
  return { code: 'animation', message: sentences.filter(Boolean).join(' '), fix: 'Ask for any frame as a page.' };
}
