import { errorFrom } from '../main/protocol/errors.ts';
import type { CallInput, CallName, CallOutput, WindowApi } from '../main/protocol/ipc.ts';

const { calls, events } = (window as unknown as { sightbridge: WindowApi }).sightbridge;

export { events };

type Arguments<Name extends CallName> = CallInput<Name> extends undefined ? [] : [input: CallInput<Name>];

export async function call<Name extends CallName>(name: Name, ...[input]: Arguments<Name>): Promise<CallOutput<Name>> {
  const reply = await calls[name](input as CallInput<Name>);
  if ('value' in reply) return reply.value;
  throw errorFrom(reply.failure);
}
