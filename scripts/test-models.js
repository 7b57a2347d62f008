/** `npm run test-models` fetches the real models of the tests, and conda-forge's llama.cpp, into .cache. */
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { downloadModel } from '../main/models/hub.ts';
import { filesOf, SMALL_VISION_MODEL } from '../main/models/manifest.ts';
import { REAL } from '../test/vision/support/real-models.js';
import { convertToGguf } from './vision/gguf.js';

const LLAMA_CPP = 'llama.cpp=9222=cpu*';
const BLIND_MODEL = {
  files: filesOf('HuggingFaceTB/SmolLM2-135M-Instruct', '12fd25f77366fa6b3b4b768ec3050bf629380bac', [
    ['config.json', 861, '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a'],
    ['tokenizer_config.json', 3764, '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df'],
    ['tokenizer.json', 2_104_556, '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c'],
    ['model.safetensors', 269_060_552, '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c'],
  ]),
};

if (!existsSync(REAL.ready)) {
  const options = { endpoint: process.env.HF_ENDPOINT, silenceMs: 300_000 };
  await Promise.all([
    downloadModel(SMALL_VISION_MODEL, REAL.seeing, options),
    downloadModel(BLIND_MODEL, REAL.blind, options),
  ]);
  await convertToGguf(REAL.seeing, REAL.seeingGguf);
  await convertToGguf(REAL.blind, REAL.blindGguf);
  rmSync(REAL.llamaCpp, { recursive: true, force: true });
  const creation = ['create', '--yes', '--quiet', '--prefix', REAL.llamaCpp, '--channel', 'conda-forge', LLAMA_CPP];
  execFileSync('micromamba', creation, { stdio: 'inherit' });
  writeFileSync(REAL.ready, '');
}
console.log('The real models of the tests are in .cache/test-models.');
