import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { readClipboardSources } from '../../clipboard/clipboard.ts';
import type { Box } from '../../page/box.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import { parseRegion } from '../../protocol/field-values.ts';
import type { Result } from '../../protocol/result.ts';
import type { Outcome } from '../../supervisor/client.ts';
import type { Compared } from '../../supervisor/comparison.ts';
import { followUpOf, savedSourceOf } from '../../supervisor/follow-up.ts';
import type { Call } from './call.ts';
import { placeOf, requestedPartOf } from './earlier.ts';
import type { ASK_ABOUT, COMPARE, Input, LOOK, LOOK_CLOSER, OUTLINE, RESULT } from './tool-specs.ts';

const badCall = (message: string, fix: string): SightbridgeError => new SightbridgeError('bad_request', message, fix);

export async function look(call: Call, input: Input<typeof LOOK>): Promise<CallToolResult> {
  const { path, pages, image_type: imageType, output_format: outputFormat, force_ocr: forceOcr, ...fields } = input;
  const submission = { ...fields, imageType, outputFormat, forceOcr, pages: String(pages ?? '') || undefined };
  const outcomes: Outcome[] = [];
  for (const source of path ? [{ path }] : await readClipboardSources())
    outcomes.push(await call.read({ ...submission, source }));
  return call.reply(outcomes);
}

function partToRead(
  earlier: Result,
  { around, region, page }: Pick<Input<typeof LOOK_CLOSER>, 'around' | 'region' | 'page'>,
): { page: number; region: Box } {
  if (around && !region) return placeOf(around, earlier, page);
  if (!region || around) throw badCall('It is not clear which part is meant.', 'Give either `around` or `region`.');
  const onlyPage = earlier.pages.length === 1 ? earlier.pages[0].number : undefined;
  const chosen = page ?? onlyPage;
  if (!chosen) throw badCall('It is not clear which page the region is on.', 'Give `page`.');
  return { page: chosen, region: parseRegion(region) };
}

export async function lookCloser(call: Call, input: Input<typeof LOOK_CLOSER>): Promise<CallToolResult> {
  const outcome = await call.fetch(input.id);
  if (!('result' in outcome)) return call.reply([outcome]);
  const { result: earlier } = outcome;
  const source = { path: savedSourceOf(earlier) };
  const { page, region } = partToRead(earlier, input);
  const { depth, focus, password } = input;
  return call.reply([
    await call.read({ source, name: earlier.name, pages: String(page), region, depth, focus, password }),
  ]);
}

export async function askAbout(call: Call, input: Input<typeof ASK_ABOUT>): Promise<CallToolResult> {
  const outcome = await call.fetch(input.id || call.latestId());
  if (!('result' in outcome)) return call.reply([outcome]);
  const { question, page, around, region, password } = input;
  const part = around || region ? partToRead(outcome.result, input) : { page };
  return call.reply([await call.read(followUpOf(outcome.result, { question, password, ...part }))]);
}

export async function outline(call: Call, { path, ...fields }: Input<typeof OUTLINE>): Promise<CallToolResult> {
  return call.reply([await call.read({ ...fields, kind: 'outline', source: { path } })]);
}

export async function fetchResult(call: Call, input: Input<typeof RESULT>): Promise<CallToolResult> {
  const outcome = await call.fetch(input.id || call.latestId());
  return call.reply(['result' in outcome ? { result: requestedPartOf(outcome.result, input) } : outcome], input.limit);
}

function sideOf(call: Call, pathOrId: string): Compared {
  const earlier = call.earlier(pathOrId);
  return { path: earlier ? savedSourceOf(earlier) : pathOrId, name: earlier?.name };
}

export async function compare(call: Call, { before, after, limit }: Input<typeof COMPARE>): Promise<CallToolResult> {
  return call.reply([await call.compare(sideOf(call, before), sideOf(call, after))], limit);
}
