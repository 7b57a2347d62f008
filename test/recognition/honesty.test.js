import { distance } from 'fastest-levenshtein';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { carriedWeights } from '../../main/models/ocr-weights.ts';
import { codesOf, gallery, linesOf, prose, reader, terminal, textOf } from './screens.js';

const FOREIGN = {
  'Russian': prose(['Не удалось открыть файл настроек.', 'Проверьте адрес сервера и повторите попытку.'], { size: 15 }),
  'Russian in a terminal': terminal(['ошибка: нет такого файла или каталога', 'процесс завершен с кодом ошибки']),
  'Korean': prose(['설정 파일을 열 수 없습니다.', '서버 주소를 확인하고 다시 시도하세요.'], { size: 16 }),
  'Arabic': prose(['تعذر فتح ملف الإعدادات', 'تحقق من عنوان الخادم وحاول مرة أخرى'], {
    size: 18,
    text: 'Noto Naskh Arabic',
  }),
  'Greek': prose(['Δεν ήταν δυνατό το άνοιγμα του αρχείου ρυθμίσεων.'], { size: 15, text: 'Noto Sans' }),
};
const ENGLISH = [
  'The committee met on Thursday to review the annual accounts.',
  'Payments of 4,870 and 15,362 were approved without debate.',
  'Several members asked why the northern branch remained closed.',
];
const CHINESE = ['委員會於星期四開會審查年度帳目。', '多位委員詢問北區分行為何仍未營業。'];
const SCREENS = {
  ...FOREIGN,
  'mixed': terminal(['error: ошибка подключения at db.ts:42', 'exit code 1']),
  'symbol': terminal(['deploy ☂ finished in 12s', 'backup ♞ skipped today'], { size: 16 }),
  'beyond the dictionary': prose(['請確認網路連線。'], { size: 18, chinese: 'Noto Serif CJK TC' }),
  'English': prose(ENGLISH, { text: 'Liberation Serif', size: 26 }),
  'Traditional Chinese': prose(CHINESE, { chinese: 'Noto Serif CJK TC', size: 26 }),
  'hashes': terminal([
    'key 8B3e6c08a5S9 for user admin',
    'key 6b8E0c3e9a68 for user guest',
    'key 5e8c6B0a3896 for user robot',
  ]),
};
const picture = gallery(SCREENS);
const read = reader();
const readWithCarried = reader(carriedWeights);
const twice = async (image) => sharp(await image.toBuffer());

test.for(Object.keys(FOREIGN))('flags %s, and makes no words of it', async (name, context) => {
  const reading = await read(await picture(context, name));
  expect(codesOf(reading)).toContain('foreign_script');
  expect(textOf(reading)).not.toMatch(/[\p{Letter}\p{Number}]/u);
});

test('reads the Latin words beside foreign ones', async (context) => {
  const reading = await read(await picture(context, 'mixed'));
  expect(textOf(reading)).toMatch(/^error: �+ �+ at db\.ts:42\nexit code 1$/);
  expect(codesOf(reading)).toEqual(['foreign_script']);
});

test('marks a sign that it cannot read, and warns', async (context) => {
  const reading = await read(await picture(context, 'symbol'));
  expect(textOf(reading)).toBe('deploy � finished in 12s\nbackup � skipped today');
  expect(codesOf(reading)).toEqual(['unreadable_ink']);
});

test('marks a Chinese character that the weights lack, and warns', async (context) => {
  const reading = await readWithCarried(await picture(context, 'beyond the dictionary'));
  expect([textOf(reading), codesOf(reading)]).toEqual(['請確�網路連線。', ['unreadable_ink']]);
});

test('doubts nothing in plain type', async (context) => {
  const reading = await read(await picture(context, 'English'));
  expect(textOf(reading)).toBe(SCREENS.English.text);
  expect(linesOf(reading).flatMap((line) => line.doubtful)).toEqual([]);
});

test('names the words that are too small to be sure of', async (context) => {
  const image = await picture(context, 'hashes');
  const reading = await read(image.resize(Math.round(0.5 * (await image.metadata()).width)));
  const doubted = linesOf(reading).flatMap((line) => line.doubtful.map((word) => word.text));
  const wrong = textOf(reading)
    .split(/\s+/)
    .filter((word) => !SCREENS.hashes.text.split(/\s/).includes(word));
  expect(doubted).not.toEqual([]);
  expect(doubted).toEqual(expect.arrayContaining(wrong));
});

const WEAR = {
  blurred: (image) => image.blur(1.3).jpeg({ quality: 50 }),
  faxed: async (image) => (await twice(image.blur(0.8))).threshold(170),
};

test.for(['English', 'Traditional Chinese'].flatMap((name) => Object.keys(WEAR).map((wear) => [wear, name])))(
  'reads %s %s in serif type',
  async ([wear, name], context) => {
    const reading = await read(await twice(await WEAR[wear](await picture(context, name))));
    const [found, truth] = [textOf(reading), SCREENS[name].text].map((text) => text.replaceAll('\n', ' '));
    expect(distance(found, truth), found).toBeLessThanOrEqual(2);
    expect(codesOf(reading)).not.toContain('foreign_script');
  },
);
