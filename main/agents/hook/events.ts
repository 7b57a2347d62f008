/** What Claude Code and our plugins write to the hook. This file loads on every prompt and tool call, so it stays small. */
import { READABLE_EXTENSIONS } from '../../protocol/file-types.ts';

/** An image or document in a message, as the Messages API or MCP spells it. */
export interface ResponseBlock {
  type: string;
  source?: { data?: string };
  data?: string;
}

export interface PromptEvent {
  hook_event_name: 'UserPromptSubmit';
  prompt?: string;
  cwd?: string;
  session_id?: string;
  transcript_path?: string;
  attachments?: { type: string; file_path?: string }[];
}

export interface NotebookCell {
  cell_id?: string;
  outputs?: { output_type: string; text?: string; image?: { image_data: string } }[];
}

export interface ToolResponse {
  type?: string;
  file?: { base64?: string; cells?: NotebookCell[] };
  content?: unknown;
  isImage?: boolean;
  stdout?: string;
}

export interface ToolEvent {
  hook_event_name: 'PostToolUse' | 'PostToolUseFailure';
  cwd?: string;
  tool_name: string;
  tool_input?: { file_path?: string; pages?: string };
  tool_response?: ToolResponse | ResponseBlock[];
  is_interrupt?: boolean;
}

/** Our mod asks whether it should withhold images, and for the text of those that no hook has seen. */
export interface ModEvent {
  hook_event_name: 'SightbridgeMod';
  blocks: ResponseBlock[];
}

/** Our plugin for OpenCode asks for the text of a message's or a tool's files, which come as base64. */
export interface AttachmentsEvent {
  hook_event_name: 'SightbridgeAttachments';
  attachments: { name?: string; data?: string; modelSees: boolean }[];
  prompt?: string;
}

export type HookEvent = PromptEvent | ToolEvent | ModEvent | AttachmentsEvent;

export const PASTE_MARKER = /\[Image #(\d+)\]/g;
export const SOURCE_EXTENSION = new RegExp(String.raw`\.(?:${READABLE_EXTENSIONS.join('|')})(?!\w|\.\w)`, 'gi');
const MEDIA_READS = ['image', 'pdf', 'parts', 'notebook'];

export function isMedia(block: ResponseBlock | null): boolean {
  return block?.type === 'image' || block?.type === 'document';
}

/** The content blocks of an MCP tool's response. */
export function responseBlocksOf(response: ToolEvent['tool_response']): ResponseBlock[] {
  const content = Array.isArray(response) ? response : response?.content;
  return Array.isArray(content) ? content : [];
}

function holdsMedia({ tool_name, tool_response }: ToolEvent): boolean {
  const response = tool_response as ToolResponse | undefined;
  if (tool_name === 'Read') return MEDIA_READS.includes(response?.type ?? '');
  return response?.isImage === true || responseBlocksOf(tool_response).some(isMedia);
}

export function mayConcernImages(event: HookEvent): boolean {
  switch (event.hook_event_name) {
    case 'UserPromptSubmit':
      return (
        Boolean(event.attachments?.length) ||
        [PASTE_MARKER, SOURCE_EXTENSION].some((pattern) => (event.prompt ?? '').search(pattern) >= 0)
      );
    case 'PostToolUse':
      return holdsMedia(event);
    case 'PostToolUseFailure':
      // Read fails on a PDF's pages where Poppler is missing, and on packed documents. A refused permission raises no such event.
      return (
        event.tool_name === 'Read' &&
        !event.is_interrupt &&
        /\.(?:pdf|docx|pptx|ofd)$/i.test(event.tool_input?.file_path ?? '')
      );
    default:
      return ['SightbridgeMod', 'SightbridgeAttachments'].includes(event.hook_event_name);
  }
}
