/** What the text of a cell says about its part in a table. */

/** An amount, count, share or date, or a sign that stands for a missing one. */
const FIGURE =
  /^(?:[<>≤≥~±+−–-]? ?[$€£¥￥]? ?[+−–-]?\.?\d[\d.,:/ –-]*(?<!,)(?: ?(?:[%‰*†‡元万]+|[a-zA-Z]{1,2}))?|[—–†‡#*-]{1,3}|n\.?\/?a\.?)$/i;
const YEAR = /^(?:19|20)\d\d(?:[–/-]\d\d(?:\d\d)?)?年?$/;
/** Bullets, list numbers and icons. */
const MARKER = /^([^\p{L}\p{N}]{1,2}|o|[([（]?(\d{1,3}(\.\d+)*|[a-z]|[ivx]+)[.)\]、）]|\d+(\.\d+)+)$/u;
const SHORTCUT = /^(?:(?:Ctrl|Alt|Shift|Cmd|Win)\+.{1,14}|[⌘⌥⇧⌃]+ ?.{1,3}|F\d\d?|Del|[>›▸▶])$/;
const LONGEST_FIGURE = 24;

export const isFigure = (text: string): boolean => text.length <= LONGEST_FIGURE && FIGURE.test(text);

/** A year may well head a column. */
export const isDatum = (text: string): boolean => isFigure(text) && !YEAR.test(text);

export const isMarker = (text: string): boolean => MARKER.test(text);

/** What a menu shows to the right of a command. */
export const isShortcut = (text: string): boolean => SHORTCUT.test(text);

/** It belongs to the text after it, however far off that is set. */
export const isPrefix = (text: string): boolean => /^[$€£¥￥•·▪■●◦\p{Co}]$/u.test(text);

/** Chinese labels of two or three characters are spread out to the width of longer ones. */
export const isLoneHan = (text: string): boolean => /^\p{Script=Han}[:：]?$/u.test(text);
