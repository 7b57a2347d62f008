/** How the networks of the built-in engine share the processor. */
import { availableParallelism } from 'node:os';

/** Each has its own copy of the weights, and its own working memory. */
export const NETWORK_THREADS = Math.min(2, availableParallelism());
/** Inputs of our size gain nothing from more than four. */
export const CORES_OF_A_NETWORK = Math.min(4, Math.floor(availableParallelism() / NETWORK_THREADS));
