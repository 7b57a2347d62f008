import { ipcMain } from 'electron';
import { SightbridgeError, toFailure } from '../../protocol/errors.ts';
import {
  CALL_NAMES,
  CALL_SCHEMAS,
  type CallInput,
  type CallName,
  type CallOutput,
  channelOf,
  type Reply,
} from '../../protocol/ipc.ts';
import type { AppWindow } from './app-window.ts';

export type Handlers = { [Name in CallName]: (input: CallInput<Name>) => CallOutput<Name> | Promise<CallOutput<Name>> };

function refused(name: string, cause: string): SightbridgeError {
  return new SightbridgeError(
    'bad_call',
    `The call ${name} was refused: ${cause}.`,
    'Check what you entered, then try again.',
  );
}

/** The one way in from the window: it checks the sender and the input of every call. */
export function openGate(window: AppWindow, handlers: Handlers): void {
  for (const name of CALL_NAMES) {
    ipcMain.handle(channelOf(name), async (event, input: unknown): Promise<Reply<unknown>> => {
      try {
        if (!window.isSenderOf(event)) throw refused(name, 'it does not come from the window');
        const parsed = CALL_SCHEMAS[name].safeParse(input);
        if (!parsed.success)
          throw refused(name, `${parsed.error.issues[0].path.join('.') || 'its input'} is too long or not valid`);
        return { value: await handlers[name](parsed.data as never) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    });
  }
}
