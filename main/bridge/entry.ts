import { parseArgs } from 'node:util';
import { openHome } from '../exchange/home.ts';
import { takeLease, writeHeartbeat } from '../exchange/lease.ts';
import { toFailure } from '../protocol/errors.ts';
import { runBridge } from './bridge.ts';

const { values } = parseArgs({
  options: {
    generation: { type: 'string' },
    instance: { type: 'string', default: '' },
    warm: { type: 'boolean', default: false },
  },
});
const lease = { generation: Number(values.generation), instance: values.instance };
const home = openHome();

process.umask(0o077);
// Whoever started us closes the pipe once we are up.
process.stderr.on('error', () => {});

try {
  if (takeLease(home, lease)) {
    writeHeartbeat(home, lease);
    runBridge(home, lease, values.warm);
  }
} catch (error) {
  process.stderr.write(`${JSON.stringify(toFailure(error))}\n`, () => process.exit(1));
}
