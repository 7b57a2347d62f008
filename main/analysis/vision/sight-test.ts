/** A model proves that it sees before it is trusted, because "supports images" flags lie. */
import { createHash } from 'node:crypto';
import { quote } from '../../engines/quote.ts';
import { codeOf, SightbridgeError } from '../../protocol/errors.ts';
import { engineIdentity } from '../../protocol/settings.ts';
import type { Store } from '../../reading/context.ts';
import type { Consultation } from './consultation.ts';
import { promptFile } from './prompts.ts';

const LONGEST_ANSWER_QUOTED = 80;
const PROOF_OF_BLINDNESS = ['engine_blind', 'engine_no_vision'];

const keyOf = ({ settings }: Consultation): string =>
  createHash('sha256').update(engineIdentity(settings)).digest('hex');

async function sit(model: Consultation): Promise<string> {
  await model.open();
  const { drawChallenge, markAnswer, newChallenge } = await import('./challenge.ts');
  const challenge = newChallenge();
  const prompt = {
    system: promptFile('sight-test'),
    text: 'Give the code and the shapes.',
    pictures: [drawChallenge(challenge)],
  };
  const answer = await model.ask(prompt, '');
  const marks = markAnswer(challenge, answer);
  const shown = `the code ${challenge.code} and ${challenge.shapes.map(({ colour, shape }) => `a ${colour} ${shape}`).join(', ')}`;
  if (marks.code && marks.shapes) return shown;
  const fault = marks.code
    ? 'it read the code but not the shapes'
    : marks.shapes
      ? 'it misread the code'
      : 'it did not see the image';
  throw new SightbridgeError(
    'engine_blind',
    `The engine ${model.name} failed the sight test: ${fault}. Shown ${shown}, it said ${quote(answer, LONGEST_ANSWER_QUOTED)}.`,
    model.settings.kind === 'local'
      ? 'Take its words as a rough impression, or use a larger model.'
      : `Choose a vision model, on a server that passes images on, then run \`sightbridge engine test ${model.name}\`.`,
  );
}

/** An outage says nothing about sight, so it leaves the record alone. */
export async function withdrawPassIfBlind(model: Consultation, passes: Store, error: unknown): Promise<void> {
  if (PROOF_OF_BLINDNESS.includes(codeOf(error) ?? '')) await passes.set(keyOf(model), false);
}

/** Gives what the model read back, or throws. */
export async function testSight(model: Consultation, passes: Store): Promise<string> {
  try {
    const shown = await sit(model);
    await passes.set(keyOf(model), true);
    return shown;
  } catch (error) {
    await withdrawPassIfBlind(model, passes, error);
    throw error;
  }
}

export async function requireSight(model: Consultation, passes: Store): Promise<void> {
  if (!(await passes.get<boolean>(keyOf(model)))) await testSight(model, passes);
}
