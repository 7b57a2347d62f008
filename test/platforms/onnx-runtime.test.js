import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { carryOnnxBinaries } from '../../scripts/carry-onnx.js';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';

/** A home whose command is a copy of the build with no ONNX Runtime, and the folder where that belongs. */
function withoutOnnx(context) {
  const home = scratchHome(context);
  const root = join(home.folder, 'installation');
  for (const name of ['package.json', 'dist/node']) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  for (const name of ['node_modules', 'resources', '.cache'])
    symlinkSync(join(ROOT, name), join(root, name), 'junction');
  home.command = join(root, 'dist/node/sightbridge.js');
  return { home, binaries: join(root, 'dist/bin') };
}

test("the Intel Mac's release, in its build for this system, reads a screenshot", async (context) => {
  const { home, binaries } = withoutOnnx(context);
  symlinkSync(join(ROOT, 'node_modules/onnxruntime-node-intel-mac/bin'), binaries, 'junction');
  const picture = home.write('shot.png', await textImage('订单 5531 已经发货', { size: 32 }));
  expect((await home.look(picture, '--depth', 'detailed')).text).toMatch(/订单 ?5531 ?已经发货/);
});

test('where its binary is missing, the doctor names it and the fix', async (context) => {
  const { stdout } = await withoutOnnx(context).home.cli(['doctor'], { env: { PATH: '' } });
  expect(stdout).toMatch(
    /FAULT Reading: .*cannot be loaded.*onnxruntime_binding.*\n +Fix: It needs .* Install it again/,
  );
});

test('a build for a system that it does not serve names those that it does', (context) => {
  expect(() => carryOnnxBinaries(scratchHome(context).folder, ['win32/ia32'])).toThrow(/no build for win32\/ia32.*x64/);
});
