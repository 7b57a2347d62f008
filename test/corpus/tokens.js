/** The strings that an agent must get exactly: hashes, addresses, paths, names and numbers. */
const WORDS = (
  'account audit batch billing buffer cache client column config cursor deploy driver event export field ' +
  'filter graph handler index invoice item job kernel label ledger limit loader lock matrix mirror module null offset ' +
  'option order parser policy pool proxy query queue quota render route schema session shell socket stream table ' +
  'token upload user value vendor window worker yaml zone'
).split(' ');
const EXTENSIONS = ['ts', 'tsx', 'js', 'py', 'go', 'rs', 'java', 'json', 'yml', 'md', 'c', 'lock', 'sql'];
const BASE62 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export function createTokens(random, words = WORDS) {
  const { int, pick, times, string } = random;
  const word = () => pick(words);
  const hex = (length) => string('0123456789abcdef', length);
  const padded = (least, most, length = 2) => String(int(least, most)).padStart(length, '0');
  const snake = () => `${word()}_${word()}`;
  const camel = () => word() + capitalised(word());
  const file = () => `${pick([word, snake, camel])()}.${pick(EXTENSIONS)}`;
  const path = () => `${pick(['', '/', './', '../', '~/', 'src/'])}${times(int(1, 2), word).join('/')}/${file()}`;
  const version = () => `${int(0, 20)}.${int(0, 30)}.${int(0, 12)}`;
  return {
    word,
    snake,
    camel,
    file,
    path,
    version,
    pascal: () => capitalised(camel()),
    constant: () => snake().toUpperCase(),
    dunder: () => `__${word()}__`,
    flag: () => pick([`--${word()}`, `--${word()}-${word()}`, `-${string(BASE62.slice(0, 52), int(1, 2))}`]),
    location: () => `${path()}:${int(1, 1200)}:${int(1, 110)}`,
    windowsPath: () => `${pick('CDE')}:\\${times(2, () => capitalised(word())).join('\\')}\\${file()}`,
    url: () => `https://${word()}.example.com/v${int(1, 9)}/${word()}?${word()}=${int(0, 1000)}&id=${hex(6)}`,
    email: () => `${word()}.${word()}@example.${pick(['com', 'org', 'net'])}`,
    package: () => `@${word()}/${word()}@${version()}`,
    hash: () => hex(40),
    shortHash: () => hex(int(7, 12)),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    key: () => string(BASE62, int(10, 22)),
    errorCode: () => pick([`0x${hex(8).toUpperCase()}`, `TS${int(1000, 7099)}`, `E${padded(1, 799, 4)}`]),
    address: () => `${pick(['192.0.2', '198.51.100', '203.0.113'])}.${int(1, 254)}:${int(80, 65535)}`,
    date: () => `${int(1998, 2031)}-${padded(1, 12)}-${padded(1, 28)}`,
    time: () => `${padded(0, 23)}:${padded(0, 59)}:${padded(0, 59)}${pick(['', `.${padded(0, 999, 3)}`])}`,
    count: () => int(0, 10 ** int(1, 6)).toLocaleString('en'),
    amount: () => `${int(0, 10 ** int(2, 7)).toLocaleString('en')}.${padded(0, 99)}`,
    percent: () => `${pick(['+', '-', ''])}${int(0, 99)}.${int(0, 9)}%`,
    duration: () => pick([`${int(1, 999)}ms`, `${int(0, 59)}.${padded(0, 99)}s`]),
  };
}
