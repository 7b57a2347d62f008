import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { DEPTHS } from '../../main/protocol/request.ts';
import { CLI, scratchHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { LINGER_SECONDS, SILENT, startTraced } from '../support/trace.js';

/** The commands are the arguments of `sightbridge`, in which `$2` and so on are the files. */
function traced(context, folder, commands, files, variables) {
  const script = [
    ...commands.map((command) => `"$0" "$1" ${command}`),
    `/bin/sleep ${LINGER_SECONDS}`,
    '"$0" "$1" stop',
  ].join('; ');
  return startTraced(context, folder, script, [process.execPath, CLI, ...files], variables).finished;
}

describe.concurrent('no process opens an internet socket or writes outside the home', () => {
  test('at any depth, with an empty HOME and no other variable', async (context) => {
    const scratch = scratchHome(context);
    const files = [
      scratch.write('a.png', await textImage(['Invoice 48213', '合同金额'])),
      scratch.write('b.pdf', await scannedPdf([['Scan 7719']])),
    ];
    const looks = DEPTHS.map((depth) => `look "$2" "$3" --depth ${depth} --no-cache`);
    const trace = await traced(context, scratch.folder, [...looks, 'history', 'status'], files);
    expect(trace).toMatchObject(SILENT);
    for (const depth of DEPTHS)
      expect(trace.stdout).toMatch(new RegExp(`48213[^]*at depth ${depth}\\. Nothing left this machine`));
  });

  test('where the variables ask for telemetry and temporary files, and name a display that is gone', async (context) => {
    const scratch = scratchHome(context);
    const webp = await sharp(await textImage('Order 6604', { width: 1200, height: 900 }))
      .webp({ lossless: true })
      .toBuffer();
    const variables = {
      ORT_DISABLE_TELEMETRY: '0',
      ORT_RUNNING_UNIT_TESTS: '0',
      VIPS_DISC_THRESHOLD: '1k',
      DISPLAY: ':4177',
    };
    const trace = await traced(
      context,
      scratch.folder,
      ['look "$2" --depth detailed', 'look --clipboard'],
      [scratch.write('a.webp', webp)],
      variables,
    );
    expect(trace).toMatchObject(SILENT);
    expect(trace.stdout).toContain('Order 6604');
  });
});
