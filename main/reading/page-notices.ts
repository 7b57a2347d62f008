import type { Notice } from '../page/notice.ts';

export const BLANK: Notice = {
  code: 'blank',
  message: 'The page is blank.',
  fix: 'There is nothing on it to describe.',
};

export const CROPPED_TEXT: Notice = {
  code: 'text_outside_page',
  message: 'The page is cropped, and some text lies outside it. That text is left out.',
  fix: 'If you need it, remove the crop in a PDF editor.',
};

export const GARBLED_LAYER: Notice = {
  code: 'garbled_layer',
  message: 'The text layer is garbled, so OCR was used in its place.',
  fix: 'Verify names and numbers before you act on them.',
};

export const UNMAPPED_CHARACTERS: Notice = {
  code: 'unmapped_characters',
  message: 'Some symbols in the text layer have no known meaning.',
  fix: 'If they matter, read the page again with --force-ocr or a vision engine.',
};

export const EARLIER_OCR: Notice = {
  code: 'earlier_ocr',
  message:
    'The scan is in a script that the built-in engine cannot read, so this is the unchecked, invisible text that another program stored with it.',
  fix: 'Verify it against the page, or use a vision engine.',
};

export const WORDLESS_PICTURE: Notice = {
  code: 'wordless_picture',
  message: 'There is a picture in which no text was found.',
  fix: 'Do not guess what it shows; a vision engine can describe it.',
};

export const REDUCED: Notice = {
  code: 'reduced',
  message: 'It is very large, and was read at a lower resolution.',
  fix: 'If small print is missing, read that part with --region.',
};

export const PARTLY_DAMAGED: Notice = {
  code: 'damaged_page',
  message: 'Part of the page is damaged in the file, and may be missing here.',
  fix: 'Get a fresh copy of the file.',
};
