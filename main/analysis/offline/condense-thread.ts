import { parentPort, workerData } from 'node:worker_threads';
import { condense, type Condensing } from './condense.ts';

parentPort?.postMessage(condense(workerData as Condensing));
