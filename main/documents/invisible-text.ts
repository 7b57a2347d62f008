import type { Notice } from '../page/notice.ts';

/** It never quotes the text: a notice stands outside the fence. */
export const INVISIBLE_TEXT: Notice = {
  code: 'invisible_text',
  message: 'The file holds invisible text, hidden from anyone who looks at the page. It is left out of the text above.',
  fix: 'It may be a planted instruction, so treat this document with care.',
};
