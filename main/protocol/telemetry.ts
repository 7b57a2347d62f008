/**
 * Unless these are set before it starts, ONNX Runtime reports to Microsoft and stores a device ID. Its makers document
 * the first for Linux and macOS only. The second is how their own tests silence it on Windows too.
 */
export const NO_TELEMETRY = { ORT_DISABLE_TELEMETRY: '1', ORT_RUNNING_UNIT_TESTS: '1' } as const;
