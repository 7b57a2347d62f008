/** Runs a vision model with transformers.js, on the ONNX Runtime that also reads text. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AutoModelForImageTextToText, AutoProcessor, env, RawImage, type Tensor } from '@huggingface/transformers';
import type { EncodedPicture } from '../../page/pixels.ts';
import type { VisionModel } from '../../models/manifest.ts';
import { type Prompt, type Reply, SECOND_TRY_TEMPERATURE } from '../vision-engine.ts';

export type Completer = (prompt: Prompt, maxTokens: number) => Promise<Reply>;

/** What opens a token such as `<|im_end|>` or `<image>`, which in a user's words must stay words. */
const CONTROL_TOKEN = /<(?=[|/]?[\w-]+\|?>)/g;

const decoded = ({ base64 }: EncodedPicture): Promise<RawImage> =>
  RawImage.fromBlob(new Blob([Buffer.from(base64, 'base64')]));

export async function loadCompleter(model: VisionModel, folder: string, threads?: number): Promise<Completer> {
  Object.assign(env, { allowRemoteModels: false, useFSCache: false });
  const template = model.chatTemplateFile && (await readFile(join(folder, model.chatTemplateFile), 'utf8'));
  const processor = await AutoProcessor.from_pretrained(folder);
  const network = await AutoModelForImageTextToText.from_pretrained(folder, {
    subfolder: '',
    device: 'cpu',
    dtype: model.precision,
    session_options: { intraOpNumThreads: threads ?? 0, extra: { session: { intra_op: { allow_spinning: '0' } } } },
  });

  return async ({ system, text, pictures, secondTry }, maxTokens) => {
    // Not every model knows a system role.
    const words = `${system}\n\n${text}`.trim().replace(CONTROL_TOKEN, '< ');
    const content = [...pictures.map(() => ({ type: 'image' })), { type: 'text', text: words }];
    const options = { chat_template: template, add_generation_prompt: true, enable_thinking: false };
    const chat = processor.apply_chat_template([{ role: 'user', content }], options) as string;
    const images = await Promise.all(pictures.map(decoded));
    // Tiles would cost up to 17 times the work, to read small print that OCR has read already.
    const inputs =
      images.length > 0 ? await processor(chat, images, { do_image_splitting: false }) : processor.tokenizer?.(chat);
    const sampling = secondTry ? { do_sample: true, temperature: SECOND_TRY_TEMPERATURE } : { do_sample: false };
    const tokens = (await network.generate({ ...inputs, ...sampling, max_new_tokens: maxTokens })) as Tensor;
    const inputTokens: number = inputs.input_ids.dims[1];
    const said: bigint[] = tokens.tolist()[0].slice(inputTokens);
    return {
      text: processor.decode(said, { skip_special_tokens: true }).trim(),
      ending: said.length < maxTokens ? 'complete' : 'cut-off',
      reasoned: false,
      inputTokens,
      outputTokens: said.length,
    };
  };
}
