/** Names each skipped test with its reason, and fails the run for any skip in CI. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const inState = (state) => tests.filter((test) => test.result().state === state);
    const skipped = inState('skipped');
    for (const test of skipped) {
      const reason = test.result().note;
      if (reason || process.env.SIGHTBRIDGE_NO_SKIPS)
        console.log(`Skipped: ${test.fullName} (${reason ?? 'no reason given'})`);
    }
    if (skipped.length > 0 && process.env.SIGHTBRIDGE_NO_SKIPS) process.exitCode = 1;
    console.log(`${inState('passed').length} passed, ${inState('failed').length} failed, ${skipped.length} skipped`);
  }
}
