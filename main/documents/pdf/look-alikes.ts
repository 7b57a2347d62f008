/** Fonts map ligatures, and characters that share a glyph with a radical, to code points that no search finds. */
const LOOK_ALIKES = /[\u2e80-\u2fd5\ufb00-\ufb06]/g;
/** The radicals that Unicode's own folding leaves alone or, for the last, turns into the traditional form. */
const RADICALS = '⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⼾';
const CHARACTERS = '民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀户';
/** Word's bullets, from Symbol and Wingdings. */
const PRIVATE_BULLET = /^[\uf0b7\uf0a7\uf06c\uf06e\uf075\uf076\uf0d8](?=\s|$)/;

export function withOrdinaryCharacters(line: string): string {
  return line
    .replace(LOOK_ALIKES, (found) => CHARACTERS[RADICALS.indexOf(found)] ?? found.normalize('NFKC'))
    .replace(PRIVATE_BULLET, '•')
    .replace(/\xad$/, '-');
}
