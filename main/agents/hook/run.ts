import { type HookEvent, mayConcernImages } from './events.ts';

async function readEvent(): Promise<HookEvent | undefined> {
  if (process.stdin.isTTY) return undefined;
  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk;
  try {
    const event = JSON.parse(text.trim());
    return typeof event?.hook_event_name === 'string' ? event : undefined;
  } catch {
    return undefined;
  }
}

/** Answers the event on stdin. It never exits with 2, which would make the client discard the prompt. */
export async function runHook(): Promise<void> {
  const event = await readEvent();
  if (!event) {
    console.error('`sightbridge hook` takes a Claude Code hook event as JSON on stdin.');
    console.error('Fix: Run `sightbridge install claude-code`, and the client will call it.');
    process.exitCode = 1;
    return;
  }
  // An agent that the bridge runs as its vision engine is meant to see the image.
  if (process.env.SIGHTBRIDGE_INSIDE_ENGINE || !mayConcernImages(event)) return;
  const { answerEvent } = await import('./answer.ts');
  const answer = await answerEvent(event);
  // A step that outlived the deadline must not keep the client waiting.
  if (answer) process.stdout.write(JSON.stringify(answer), () => process.exit());
}
