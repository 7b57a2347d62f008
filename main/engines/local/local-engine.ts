/** A model that `models add` has put into the home, as a vision engine. */
import { findCopy } from '../../models/copies.ts';
import { DEFAULT_VISION_MODEL, VISION_MODELS, type VisionModel } from '../../models/manifest.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import { type Reply, SELF_HOSTED_CAPACITY, type VisionEngine } from '../vision-engine.ts';
import { ModelProcess } from './model-process.ts';

/** A laptop's processor writes some ten tokens a second. */
const DEFAULT_MAX_TOKENS = { picture: 200, text: 1024 };
const UP_TO_LAST_SENTENCE = /^.*(?:[。！？]|[.!?](?=\s))/s;

/** One for the whole bridge, since two would not fit in memory. */
const modelProcess = new ModelProcess();

function modelMissing(title: string, { name }: VisionModel): SightbridgeError {
  return new SightbridgeError('model_missing', `${title} is not installed.`, `Run \`sightbridge models add ${name}\`.`);
}

export function visionModelOf({ model: title }: EngineSettings): VisionModel {
  const model = VISION_MODELS.find((known) => known.title === title);
  if (!model) throw modelMissing(title, DEFAULT_VISION_MODEL);
  return model;
}

/** Small models ramble on about a picture, and what they have said by the cap stands on its own. */
function inWholeSentences(reply: Reply): Reply {
  const text = reply.ending === 'cut-off' && UP_TO_LAST_SENTENCE.exec(reply.text)?.[0];
  return text ? { ...reply, text, ending: 'complete' } : reply;
}

export function localEngine(settings: EngineSettings, modelsFolder: string | undefined, idleMs: number): VisionEngine {
  const model = visionModelOf(settings);
  const folder = findCopy(model, modelsFolder)?.folder;
  if (!folder) throw modelMissing(model.title, model);
  return {
    capacity: SELF_HOSTED_CAPACITY,
    async complete(prompt, signal) {
      const subject = prompt.pictures.length > 0 ? 'picture' : 'text';
      const maxTokens = settings.maxTokens ?? DEFAULT_MAX_TOKENS[subject];
      const reply = await modelProcess.run({ model, folder, prompt, maxTokens }, idleMs, signal);
      return subject === 'picture' ? inWholeSentences(reply) : reply;
    },
  };
}
