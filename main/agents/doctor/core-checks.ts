/** From Node to a finished read. */
import { join } from 'node:path';
import { remove, temporaryBeside, writeAtomically } from '../../exchange/files.ts';
import { deleteResults } from '../../exchange/removal.ts';
import { loadSettings } from '../../exchange/settings-file.ts';
import { cancelRequest, type Submission } from '../../exchange/submit.ts';
import { errorFrom, SightbridgeError } from '../../protocol/errors.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { Result } from '../../protocol/result.ts';
import { BUILTIN_ENGINE } from '../../protocol/settings.ts';
import { submitAndWait } from '../../supervisor/client.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { bridgeStatus } from '../../supervisor/health.ts';
import { startBridge } from '../../supervisor/lifecycle.ts';
import { check, fault, type Finding, isOlder, note, ok, type Verdict } from './check.ts';
import { checkClipboard } from './clipboard-check.ts';
import { checkWeights } from './weights-check.ts';

const OLDEST_NODE = '20.19';
const SAMPLE_WORDS = 'src/orders/checkout.ts:207:11';

function checkNode(): Verdict {
  const { node } = process.versions;
  return isOlder(node, OLDEST_NODE)
    ? fault(`Node ${node} is too old.`, `Install Node ${OLDEST_NODE} or later.`)
    : ok(node);
}

function checkHome({ home }: Connection): Verdict {
  home.prepare();
  const probe = temporaryBeside(join(home.results, 'probe'));
  writeAtomically(probe, 'probe');
  remove(probe);
  return ok(`${home.root} can be written.`);
}

function checkSettings({ home }: Connection): Verdict {
  const { problem } = loadSettings(home);
  return problem ? fault(problem.message, problem.fix) : ok('Valid.');
}

async function checkBridge(connection: Connection): Promise<Verdict> {
  await startBridge(connection);
  const { pid, version } = bridgeStatus(connection.home);
  return ok(`Version ${version} runs as process ${pid}.`);
}

/** A request that leaves nothing in the history. It throws the failure, if there is one. */
async function trial(connection: Connection, submission: Submission): Promise<Result> {
  const outcome = await submitAndWait(connection, { ...submission, noCache: true, priority: 'high' });
  if ('pending' in outcome) {
    cancelRequest(connection.home, outcome.pending.id);
    const fix = `A model that has just started may need a second try. Otherwise see the log in ${connection.home.logs}.`;
    throw new SightbridgeError('timeout', 'No answer came in time.', fix);
  }
  const { id, error } = outcome.result;
  deleteResults(connection.home, [id]);
  if (error) throw errorFrom(error);
  return outcome.result;
}

async function checkReading(connection: Connection): Promise<Verdict> {
  const { text } = await trial(connection, {
    source: { path: resourcePath('sample.png') },
    depth: 'ocr',
    engine: BUILTIN_ENGINE,
  });
  if (text.includes(SAMPLE_WORDS)) return ok('The built-in engine read the sample screenshot.');
  return fault(
    'The sample screenshot was misread.',
    'Clear the `weightsFolder` setting if it is set, or install Sightbridge again.',
  );
}

async function checkEngine(connection: Connection, engine: string): Promise<Verdict> {
  if (loadSettings(connection.home).settings.engines[engine]?.rough)
    return note(
      'It is in use without having passed the sight test.',
      'For a better one, run `sightbridge models add vision`.',
    );
  await trial(connection, { kind: 'engine-test', engine });
  return ok('It passed the sight test.');
}

/** Stops where the next check could only repeat a fault. */
export async function* coreFindings(connection: Connection): AsyncGenerator<Finding> {
  yield check('Node', checkNode);
  yield check('Settings', () => checkSettings(connection));
  yield check('Clipboard', checkClipboard);
  for (const [subject, examine] of [
    ['Home', checkHome],
    ['Weights', checkWeights],
    ['Bridge', checkBridge],
    ['Reading', checkReading],
  ] as const) {
    const finding = await check(subject, () => examine(connection));
    yield finding;
    if (finding.verdict === 'fault') return;
  }
  const { engine, ocrEngine } = loadSettings(connection.home).settings;
  for (const name of new Set([engine, ocrEngine])) {
    if (name !== BUILTIN_ENGINE) yield check(`Engine ${name}`, () => checkEngine(connection, name));
  }
}
