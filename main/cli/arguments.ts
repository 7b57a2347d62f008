import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option } from 'commander';
import { decodeText } from '../protocol/decode-text.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { parseChoice } from '../protocol/field-values.ts';

/** Makes a parser's refusal a usage error. */
export function asArgument<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof SightbridgeError)) throw error;
      throw new InvalidArgumentError(`${error.message} ${error.code === 'bad_pages' ? error.fix : ''}`.trim());
    }
  };
}

export function choiceOption(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser(asArgument((text) => parseChoice(text, values)));
}

export function parseSeconds(text: string): number {
  if (!/^\d+(?:\.\d+)?s?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.');
  return parseFloat(text);
}

export const readInput = async (): Promise<string> => decodeText(await buffer(process.stdin));
