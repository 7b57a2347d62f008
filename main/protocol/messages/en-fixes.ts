import { EN_VISION_FIXES } from './vision.ts';

const VERIFY = 'Check it against the source before you use it.';
const ALL_TEXT = 'For all of it, choose Full text.';
const VISION = 'A vision engine, added in the settings, can describe it.';

/** What a person can do in the app, for the failures and notices whose own advice is for an agent or the command line. */
export const EN_FIXES: Record<string, string> = {
  ...EN_VISION_FIXES,
  blank: 'If it should not be, capture or scan it again.',
  builtin_instead: 'Check the engine in the settings.',
  drawings_unseen: 'Read a few of these pages at a time.',
  focus_not_found: ALL_TEXT,
  instructions: 'An agent is warned not to follow it, unless you copy plain text.',
  mostly_picture: VISION,
  no_text: VISION,
  nothing_to_extract: ALL_TEXT,
  pages_failed: 'Take a screenshot of what is missing, or get a fresh copy of the file.',
  passages_only: 'For all of it, read it again with no focus.',
  password_required: 'Enter it in the window.',
  reduced: 'If small print is missing, select that region and read it again.',
  unmapped_characters: VERIFY,
  unreadable_ink: 'If they matter, capture that part larger or use a vision engine.',
  unrelated_answer: VERIFY,
  wordless_picture: VISION,
};
