import { basename } from 'node:path';
import type { Home } from '../exchange/home.ts';
import { savedSource } from '../exchange/sources.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import { describeNotice } from '../protocol/result-text.ts';
import { type Answer, type Result, RESULT_VERSION } from '../protocol/result.ts';

export function sourceNameOf(id: string, request: AnalysisRequest): string {
  return request.name ?? (request.file ? basename(request.file) : id);
}

export function toResult(home: Home, id: string, request: AnalysisRequest, answer: Answer): Result {
  return {
    version: RESULT_VERSION,
    id,
    kind: request.kind,
    depth: request.depth,
    focus: request.focus,
    region: request.region,
    marks: request.marks,
    pageRange: request.pages,
    name: sourceNameOf(id, request),
    source: savedSource(home, id),
    path: home.resultFile(id, 'md'),
    finishedAt: new Date().toISOString(),
    warnings: answer.notices.map(describeNotice),
    ...answer,
  };
}
