/** Whether this machine can run a vision model. */
import { totalmem } from 'node:os';
import { SightbridgeError } from '../protocol/errors.ts';
import { SMALL_VISION_MODEL, type VisionModel } from './manifest.ts';

const TAKE_THE_SMALL = `take the small model with \`sightbridge models add ${SMALL_VISION_MODEL.name}\``;

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

/** macOS keeps next to no memory free, and gives up its caches when asked. */
export const freeMemory = (): number => (process.platform === 'darwin' ? totalmem() / 2 : process.availableMemory());

export function requireFit(model: VisionModel, memoryBytes: number): void {
  const smaller = model === SMALL_VISION_MODEL ? '' : `, or ${TAKE_THE_SMALL}`;
  if (model.unsupportedOn === `${process.platform}/${process.arch}`) {
    const fix = `Use a server such as Ollama${smaller}.`;
    throw new SightbridgeError('model_unsupported', `${model.title} cannot run on this kind of computer.`, fix);
  }
  if (memoryBytes >= model.memoryBytes) return;
  throw new SightbridgeError(
    'model_memory_short',
    `${model.title} needs ${gigabytes(model.memoryBytes)} of memory, and only ${gigabytes(memoryBytes)} can be had.`,
    `Close other programs and try again${smaller}.`,
  );
}
