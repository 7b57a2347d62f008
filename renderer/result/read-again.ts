import type { CallInput } from '../../main/protocol/ipc.ts';

/** Reads the result's source again, with some of its choices changed. */
export type ReadAgain = (changes?: Partial<CallInput<'readAgain'>>) => void;
