import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    reporters: ['default', './test/support/skip-reporter.js'],
    // Generous, because nothing here measures speed: that is the benchmark's job.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    env: { ORT_DISABLE_TELEMETRY: '1' },
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
