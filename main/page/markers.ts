/** The words and signs with which a line says what it is. */

const CAPTION =
  /^(?:(?:Table|Tab\.|Figure|Fig\.|Exhibit|Chart|Listing|TABLE|FIGURE) ?[A-Z]{0,3}[-.]?\d[\d.\-–]*[a-z]?(?:$|[:.|—–](?!\d)| +[^\p{Ll} ])|(?:续|附)?[表图圖] ?[\d一二三四五六七八九十][\d.\-–]*(?:$|[ :：]))/u;

/** A sentence that merely starts with "Table 3 shows" is none. */
export const isCaption = (text: string): boolean => CAPTION.test(text);

const BULLET = /^(?:[•·▪■●◦○‣➢➤\p{Co}] *|[-*–−] +|[o\uff61-\uff9f] {2,})(?=\S)/u;
const ITEM_NUMBER =
  /^(?:\d{1,3}[.)] +|\d{1,3}[、）．]|\d{1,3}\.(?=\p{Script=Han})|[(（](?:\d{1,3}|[a-z]|[ivx]{1,4}|[一二三四五六七八九十]{1,3})[)）] *|[a-z][.)] +|[一二三四五六七八九十]{1,3}、|[①-⑳] *)(?=\S)/u;
const CLAUSE_NUMBER = /^(?:\d{1,3}(?:\.\d{1,3})+\.? *(?=[\p{Lu}\p{Script=Han}"“])|第[\d一二三四五六七八九十百]+条)/u;
/** Each kind of number that a section may have, from the largest part down. */
const SECTION_NUMBERS = [
  /^(?:第[\d一二三四五六七八九十百]+(?:[章篇编]|部分)|(?:Chapter|Part|Appendix|Annex|Schedule) +[\dA-Z]+\b)/i,
  /^(?:\d{1,2}\.? +\p{L}|[一二三四五六七八九十]{1,3}、|第[\d一二三四五六七八九十百]+[节条]|(?:Section|Article) +[\dIVX]+\b)/iu,
  /^(?:\d{1,2}\.\d{1,2}\.? *\p{L}|[(（][一二三四五六七八九十]{1,3}[)）])/u,
  /^\d{1,2}(?:\.\d{1,2}){2}\.? *\p{L}/u,
  /^\d{1,2}(?:\.\d{1,2}){3,}\.? *\p{L}/u,
];

export const bulletOf = (text: string): string | undefined => BULLET.exec(text)?.[0];

/** The bullet or number with which an item of a list starts, and the space after it. */
export const markerOf = (text: string): string | undefined => bulletOf(text) ?? ITEM_NUMBER.exec(text)?.[0];

export const startsClause = (text: string): boolean => CLAUSE_NUMBER.test(text);

/** From 1 for a chapter, or 0 if the text has no section's number. */
export const depthOfNumber = (text: string): number => SECTION_NUMBERS.findIndex((form) => form.test(text)) + 1;

export const endsSentence = (text: string): boolean => /[.!?:;。！？：；]["'”’)）]?$/.test(text);

export const isPageNumber = (text: string): boolean =>
  /^(?:[-–—·•] ?)?(?:(?:page |第 ?)?\d{1,4} ?页?(?:[ ,，]*(?:of|\/|共) ?\d{1,4} ?页?)?|[ivx]{1,6}|[A-Z]{1,2}-\d{1,3})(?: ?[-–—·•])?$/i.test(
    text,
  );
