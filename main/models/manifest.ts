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

export const MODELS: Model[] = [OCR_MODEL];

export const bytesOf = (files: ModelFile[]): number => sumOf(files, ({ bytes }) => bytes);
