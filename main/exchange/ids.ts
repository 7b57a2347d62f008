import { SightbridgeError } from '../protocol/errors.ts';
import { randomHex } from './files.ts';

const GENERATED_ID = /^\d{8}-\d{6}-[0-9a-f]{10}$/;

/** Such as 20261225-185553-3f9c01d2ab, in UTC. */
export function newId(): string {
  const time = new Date()
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .replace('T', '-');
  return `${time}-${randomHex(10)}`;
}

/** Our own clients write atomically, so their requests need no time to settle. */
export function isGeneratedId(id: string): boolean {
  return GENERATED_ID.test(id);
}

/** An ID becomes a file name, so one from outside must not lead anywhere else. */
export function checkId(id: string): string {
  if (/^[^./\\\0][^/\\\0]*$/.test(id)) return id;
  throw new SightbridgeError(
    'unknown_id',
    `${JSON.stringify(id)} is not an ID.`,
    'Run `sightbridge history` to see the IDs.',
  );
}
