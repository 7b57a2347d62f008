/** Every model that can be added, each file pinned to a revision in its makers' repository and to its SHA-256. */
import { sumOf } from '../page/statistics.ts';

export interface ModelFile {
  /** Its name in the model's folder. */
  name: string;
  /** Where the hub has it. */
  repository: string;
  revision: string;
  path: string;
  bytes: number;
  sha256: string;
}

export interface Model {
  /** What `sightbridge models` calls it, and the name of its folder. */
  name: string;
  title: string;
  purpose: string;
  licence: string;
  files: ModelFile[];
  /** ONNX graphs of our own in `resources/vision`, which hold no weights and must lie beside the makers' files. */
  graphs?: string[];
}

/** What the files of OCR weights are called in their folder. */
export const OCR_FILES = { detection: 'det.onnx', recognition: 'rec.onnx', dictionary: 'rec.yml' };

const DETECTION = {
  repository: 'PaddlePaddle/PP-OCRv6_small_det_onnx',
  revision: '28fe5895c24fd108c19eb3e8479f4ab385fbfc62',
};
const RECOGNITION = {
  repository: 'PaddlePaddle/PP-OCRv6_small_rec_onnx',
  revision: 'b8f84f0b80c529de40b4fbb3544b84fa7233a513',
};

export const OCR_MODEL: Model = {
  name: 'pp-ocrv6-small',
  title: 'PP-OCRv6 small',
  purpose: 'reads text',
  licence: 'Apache-2.0',
  files: [
    {
      ...DETECTION,
      name: OCR_FILES.detection,
      path: 'inference.onnx',
      bytes: 9_880_512,
      sha256: 'd73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e',
    },
    {
      ...RECOGNITION,
      name: OCR_FILES.recognition,
      path: 'inference.onnx',
      bytes: 21_159_378,
      sha256: '5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634',
    },
    {
      ...RECOGNITION,
      name: OCR_FILES.dictionary,
      path: 'inference.yml',
      bytes: 150_579,
      sha256: 'ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1',
    },
  ],
};

export interface VisionModel extends Model {
  /** As transformers.js names the precision of the graphs. */
  precision: 'q4' | 'fp32';
  /** What its process needs while it answers. */
  memoryBytes: number;
  /** In pixels. The time grows with the picture's area. */
  longestSide: number;
  /** Where the tokenizer's own settings may lack it. */
  chatTemplateFile?: string;
  /** It follows no instructions beyond a plain English question. */
  takesOnlyPlainPrompts?: true;
  /** As `process.platform` and `process.arch` name them. */
  unsupportedOn?: string;
}

type Pin = [path: string, bytes: number, sha256: string];

/** The files lie side by side in the model's folder, where the graphs look for their weights. */
export function filesOf(repository: string, revision: string, pins: Pin[]): ModelFile[] {
  return pins.map(([path, bytes, sha256]) => ({
    name: path.replace('onnx/', ''),
    repository,
    revision,
    path,
    bytes,
    sha256,
  }));
}

export const DEFAULT_VISION_MODEL: VisionModel = {
  name: 'vision',
  title: 'Qwen3.5 2B',
  purpose: 'describes pictures, in English or Chinese',
  licence: 'Apache-2.0',
  precision: 'q4',
  memoryBytes: 3.5e9,
  longestSide: 768,
  chatTemplateFile: 'chat_template.jinja',
  // The last ONNX Runtime for Intel Macs lacks its linear attention.
  unsupportedOn: 'darwin/x64',
  files: filesOf('onnx-community/Qwen3.5-2B-ONNX-OPT', '2ea7886f48b926aca97de8b0e041ffca7e3ebaa9', [
    ['config.json', 2993, 'b028de63b0ed8b37107acaaf1475d40d6d4feb5721153674e7d1d0bdbfd0f258'],
    ['generation_config.json', 248, 'dc0cbe66543f310896469b7b1448af792f403293a1080baaf04d586c57b23e48'],
    ['preprocessor_config.json', 336, '6a970fd06f30e6943b3e2c14d5d3b42d49b06cf99b99103d56689bef462d90f8'],
    ['processor_config.json', 1300, '14932921ca485d458a04dafd8069fbb0a4505622a48208d19ed247115801385b'],
    ['chat_template.jinja', 7755, '273d8e0e683b885071fb17e08d71e5f2a5ddfb5309756181681de4f5a1822d80'],
    ['tokenizer_config.json', 9161, 'fccbff64ebe09343aa2171028657f5b038db96fb4f657609bc76743eddfa3b9d'],
    ['tokenizer.json', 19_226_111, '89da80cc6689bef4d90cc1028249436975ffb0814618f1d93c65310e05801a9b'],
    ['onnx/embed_tokens_q4.onnx', 857, '0255dd844858758f452d9678f1e2c91db178f21b7da254d29b12e7fe3d23e305'],
    ['onnx/embed_tokens_q4.onnx_data', 325_795_840, '9a6404d9b1c79ffc038d5c28deec04d419efb4594125453c991be38b4522ecb6'],
    ['onnx/vision_encoder_q4.onnx', 339_182, '986f2792878369c6e0e28e27de0c14a41227a3fd24b9da8eae66d93bf223ae66'],
    [
      'onnx/vision_encoder_q4.onnx_data',
      217_952_256,
      '0ea0ab9559904e1e5150a0ca194136922c6b8f1dfaaa44cc5e174ca59b231bb3',
    ],
    ['onnx/decoder_model_merged_q4.onnx', 586_260, '8207fcf67d692e251eec7f24868be5b753f402fb84a259eb4578253692701405'],
    [
      'onnx/decoder_model_merged_q4.onnx_data',
      1_207_357_440,
      '0c0f71175574f0060ed441acb1896825234ef27fcf008822c490dbfa6b0c90fe',
    ],
  ]),
};

export const SMALL_VISION_MODEL: VisionModel = {
  name: 'vision-small',
  title: 'SmolVLM 256M',
  purpose: 'describes pictures roughly, in English',
  licence: 'Apache-2.0',
  precision: 'fp32',
  memoryBytes: 1.6e9,
  longestSide: 512,
  takesOnlyPlainPrompts: true,
  graphs: ['embed_tokens.onnx', 'vision_encoder.onnx', 'decoder_model_merged.onnx'],
  files: filesOf('HuggingFaceTB/SmolVLM-256M-Instruct', 'd039ab0d4b9311b617e8ffec1d06c8464364aeb3', [
    ['config.json', 7353, 'b70fb4bfde88df9eeebc9d8ff523733b8bf70d6c9b06c610325960e06ae9db52'],
    ['generation_config.json', 136, '067a2a54e5f87162ecac6e0e911cc4665fc8f7f3324794ecbac0f76badb56636'],
    ['preprocessor_config.json', 486, '6cb6e36d6fcb88ca1502c4a26750715dc3e7dedddc9a8f17b27d8d167d1457e7'],
    ['processor_config.json', 68, 'e7bff42da73ae9eec9042ef20e066e11f1ee20f025358ff79131e3c0fb549b46'],
    ['tokenizer_config.json', 28_336, '8a68fb58021bc3df79d70f3d5fa79d2e709083872be1f6965cc9bcd12f3ba66a'],
    ['tokenizer.json', 3_548_256, '5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a'],
    ['model.safetensors', 513_028_808, '74dea5904032e5ae99a2e0eef5179e6ac0f1dedc3ab0c7c2a5d4d387c843203e'],
  ]),
};

export const VISION_MODELS: VisionModel[] = [DEFAULT_VISION_MODEL, SMALL_VISION_MODEL];
export const MODELS: Model[] = [OCR_MODEL, ...VISION_MODELS];

export const bytesOf = (files: ModelFile[]): number => sumOf(files, ({ bytes }) => bytes);

/** Of every file in the model's folder. */
export const fileNamesOf = ({ files, graphs = [] }: Model): string[] => [...files.map(({ name }) => name), ...graphs];
