/** Opens an ONNX network whose threads rest when it does. */
import { InferenceSession } from 'onnxruntime-node';
import { NO_TELEMETRY } from '../protocol/telemetry.ts';

const ERRORS_ONLY = 3;

/** The memory arena stays on: without it, the detector's tensors break up the heap a little more with each page. */
export function openSession(modelPath: string): Promise<InferenceSession> {
  // Also here, since a client of an older release may have started this process.
  Object.assign(process.env, NO_TELEMETRY);
  return InferenceSession.create(modelPath, {
    logSeverityLevel: ERRORS_ONLY,
    // Every run has a width of its own, so a planned memory layout would never be used again.
    enableMemPattern: false,
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
}
