/** Finds the files that a prompt names, as people type, quote and drag them. The disk settles where a name starts. */
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LookAlikeFinder, withoutShellEscapes } from '../../exchange/source-path.ts';
import { pathInWsl } from '../../exchange/windows-paths.ts';
import { SOURCE_EXTENSION } from './events.ts';

const LONGEST_PATH = 1024;
/** A pasted file listing can hold thousands of names, and each costs some looks at the disk. */
const MOST_NAMES = 500;
/** Chinese is written without spaces, so a name may start after any character outside ASCII. */
const BEFORE_A_NAME = /[\s"'`@([{<>=:,;*|\u0080-\uffff]/;
const MENTION = /(?:^|[\s\u3000-\u303f\uff00-\uffef])@(?:"([^"]+)|([^\s"]+))$/;
const WEB_ADDRESS = /\b(?!file:)[a-z]{2,}:\/\/[!-~]*$/i;

export interface NamedFile {
  path: string;
  /** Where in the prompt its name ends. */
  position: number;
}

function toPath(written: string, cwd: string): string {
  if (/^file:\/\//i.test(written)) return fileURLToPath(written);
  return (
    pathInWsl(written) ??
    resolve(
      cwd,
      written.replace(/^~(?=[/\\])/, () => homedir()),
    )
  );
}

function existingFile(written: string, cwd: string, finder: LookAlikeFinder): string | undefined {
  try {
    const [path, another] = finder.find(toPath(written, cwd));
    return path && !another && statSync(path).isFile() ? path : undefined;
  } catch {
    // Most candidates are stretches of prose, which the system may refuse as too long or malformed.
    return undefined;
  }
}

/** The longest ending of `text` that is a file. */
function fileEnding(text: string, cwd: string, finder: LookAlikeFinder): string | undefined {
  for (let start = 0; start < text.length; start++) {
    if (start > 0 && !BEFORE_A_NAME.test(text[start - 1])) continue;
    const written = text.slice(start);
    const unescaped = withoutShellEscapes(written);
    const path =
      existingFile(written, cwd, finder) ?? (unescaped === written ? undefined : existingFile(unescaped, cwd, finder));
    if (path) return path;
  }
  return undefined;
}

/** The client attaches any other notebook itself, and a notebook that is only named is not ours to open. */
function isNotebookWithImages(path: string): boolean {
  try {
    return readFileSync(path, 'utf8').includes('"image/');
  } catch {
    return false;
  }
}

/** An `@` mention counts even where its file is missing, so that the agent is told so. */
export function filesNamedIn(prompt: string, cwd: string): NamedFile[] {
  const found = new Map<string, NamedFile>();
  const finder = new LookAlikeFinder();
  for (const { 0: extension, index } of [...prompt.matchAll(SOURCE_EXTENSION)].slice(0, MOST_NAMES)) {
    const position = index + extension.length;
    const text =
      prompt
        .slice(Math.max(0, position - LONGEST_PATH), position)
        .split(/[\r\n]/)
        .at(-1) ?? '';
    if (WEB_ADDRESS.test(text)) continue;
    const mention = MENTION.exec(text)?.slice(1).find(Boolean);
    const path = fileEnding(text, cwd, finder) ?? (mention && resolve(cwd, mention));
    if (!path || found.has(path)) continue;
    if (extension.toLowerCase() === '.ipynb' && !(mention && isNotebookWithImages(path))) continue;
    found.set(path, { path, position });
  }
  return [...found.values()];
}
