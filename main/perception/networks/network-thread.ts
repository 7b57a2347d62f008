/** A thread that answers questions to the networks. Each is loaded when it is first needed. */
import { parentPort, workerData } from 'node:worker_threads';
import type { OcrWeights } from '../../models/ocr-weights.ts';
import { type Failure, toFailure } from '../../protocol/errors.ts';
import { openDetector } from '../detection/detector.ts';
import { openPpOcr } from '../recognition/pp-ocr.ts';
import { openShapeNetwork } from '../recognition/shape-network.ts';
import { openSceneNetwork } from '../scene/network.ts';
import { passGate } from './gate.ts';
import type { Answered, Asked, Network, NetworkName } from './questions.ts';

/** Without `asked`, the network is only loaded. */
export interface Question<Name extends NetworkName = NetworkName> {
  name: Name;
  asked?: Asked<Name>;
}

export type ThreadReply = { answer?: Answered<NetworkName>; worked: number } | { failure: Failure };

export interface ThreadData {
  weights: OcrWeights;
  gate: Int32Array;
}

const OPENERS: { [Name in NetworkName]: (weights: OcrWeights) => Promise<Network<Name>> } = {
  scene: openSceneNetwork,
  detector: openDetector,
  shapes: openShapeNetwork,
  ppOcr: openPpOcr,
};

const { weights, gate } = workerData as ThreadData;
const loaded: { [Name in NetworkName]?: Promise<Network<Name>> } = {};

async function replyTo<Name extends NetworkName>({ name, asked }: Question<Name>): Promise<ThreadReply> {
  try {
    const opened = loaded as Partial<Record<Name, Promise<Network<Name>>>>;
    const network = await (opened[name] ??= OPENERS[name](weights));
    const start = performance.now();
    return { answer: asked && (await network(asked)), worked: performance.now() - start };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

// Replies go back in the order of the questions.
let previous: Promise<void> = Promise.resolve();
parentPort?.on('message', (question: Question) => {
  previous = previous.then(() => passGate(gate, async () => parentPort?.postMessage(await replyTo(question))));
});
