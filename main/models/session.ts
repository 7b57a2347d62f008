/** Opens an ONNX network whose threads rest when it does. */
import { InferenceSession } from 'onnxruntime-node';
import { CORES_OF_A_NETWORK } from './cores.ts';

const ERRORS_ONLY = 3;

export function openSession(modelPath: string): Promise<InferenceSession> {
  return InferenceSession.create(modelPath, {
    logSeverityLevel: ERRORS_ONLY,
    intraOpNumThreads: CORES_OF_A_NETWORK,
    // Every run has a width of its own, so a planned memory layout would never be used again.
    enableMemPattern: false,
    // Each network would keep its own peak. Without an arena they share their working memory, and are as fast.
    enableCpuMemArena: false,
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
}
