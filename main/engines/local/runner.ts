/** The model's own process. It gets tasks from the bridge over a pipe, one at a time, and ends when that closes. */
import { constants, getPriority, setPriority } from 'node:os';
import { messageOf } from '../../protocol/errors.ts';
import { type Completer, loadCompleter } from './completer.ts';
import type { TaskOutcome, ModelTask } from './model-process.ts';

const threads = Number(process.env.SIGHTBRIDGE_MODEL_THREADS) || undefined;
let complete: Completer | undefined;

async function perform(task: ModelTask): Promise<TaskOutcome> {
  try {
    complete ??= await loadCompleter(task.model, task.folder, threads);
    return { reply: await complete(task.prompt, task.maxTokens) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

// With every core in use, OCR must come first. Whoever limits the threads has left it room already.
if (!threads) setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
process.on('disconnect', () => process.exit());
process.on('message', async (task: ModelTask) => process.send?.(await perform(task)));
