/** What editors and terminals show. Each function gives `lines`, and the `tokens` in them that must be read exactly. */

function python({ tokens: t, random }) {
  const [items, item] = [t.snake(), t.word()];
  return [
    `class ${t.pascal()}(${t.pascal()}):`,
    `    def ${t.dunder()}(self, ${items}, *args, **kwargs) -> None:`,
    `        self._${t.snake()} = {'${t.word()}': [], "${t.word()}": ${random.int(0, 100)}}  # ${t.word()} first`,
    `        for i, ${item} in enumerate(${items}[1:]):`,
    `            if ${item}.${t.snake()} != ${t.constant()} and i % 10 == 0:`,
    `                return f"{${item}!r}: {i + 1}"`,
    '            else:',
    `                ${t.word()} += ${t.snake()}(${item}) / 1.0e-${random.int(1, 9)}`,
  ];
}

function typescript({ tokens: t, random }) {
  const list = t.camel();
  return [
    `import { ${t.camel()}, type ${t.pascal()} } from '${t.path()}';`,
    `export async function ${t.camel()}<T>(${list}: T[], max = ${random.int(0, 1000)}) {`,
    '  try {',
    `    const ${t.word()} = await ${list}.map((x) => x?.${t.camel()} ?? \`\${x}\`);`,
    `    if (max >= 0 && !/^[a-z_]+\\d*$/.test(${t.word()}) || l === I) {`,
    `      return ${t.constant()}[0];  // ${t.word()} ${t.word()}`,
    '    }',
    `  } catch (${t.word()}) { ${t.word()}--; }`,
    '}',
  ];
}

function go({ tokens: t }) {
  return [
    `func (s *${t.pascal()}) ${t.pascal()}(ctx context.Context) error {`,
    `    ${t.word()}, ok := <-s.${t.camel()}`,
    `    for i := 0; i < len(s.${t.word()}); i++ {`,
    `        s.flags |= ${t.errorCode()} & ^mask`,
    '    }',
    `    return fmt.Errorf("${t.word()} %q: %w\\n", ${t.word()}, err)`,
    '}',
  ];
}

export const code = (kit) => ({ lines: kit.random.pick([python, typescript, go])(kit), tokens: [] });

/** `write` gets `exact`, which notes a token and hands it back. */
const listing = (write) => (kit) => {
  const tokens = [];
  const exact = (token) => tokens[tokens.push(token) - 1];
  const lines = write(kit.tokens, exact, kit.random);
  // A listing may leave out a line that it made.
  return { lines, tokens: tokens.filter((token) => lines.some((line) => line.includes(token))) };
};

export const terminal = listing((t, exact, random) => [
  `${random.pick(['$', '❯', '➜ ', 'dev@box:~$', '>'])} ${t.word()} ${exact(t.flag())} ${exact(t.package())}`,
  ...random
    .shuffled([
      `${exact(t.location())} - error ${exact(t.errorCode())}: Property '${exact(t.camel())}' does not exist.`,
      `  File "${exact(t.path())}", line ${random.int(1, 999)}, in ${exact(t.dunder())}`,
      `    at ${exact(t.pascal())}.${t.camel()} (${exact(t.location())})`,
      `KeyError: '${exact(t.constant())}'`,
      `GET ${exact(t.url())} -> ${random.pick([200, 404, 500, 503])}`,
      `Cannot open ${exact(t.windowsPath())} (errno=-${random.int(1, 111)})`,
      `-rwxr-xr-x  1 root  staff  ${random.int(0, 99999)} ${exact(t.file())}`,
    ])
    .slice(0, 6),
]);

export const log = listing((t, exact, random) =>
  random.times(
    8,
    () =>
      `${t.date()} ${exact(t.time())} ${random.pick(['INFO ', 'WARN ', 'ERROR'])} [${t.word()}] ${t.word()} ` +
      `id=${exact(t.shortHash())} took=${t.duration()}`,
  ),
);

export const identifiers = listing((t, exact, random) =>
  random
    .times(3, () => [
      `commit ${exact(t.hash())}`,
      `trace ${exact(t.uuid())} peer ${exact(t.address())}`,
      `key ${exact(t.key())} ${exact(t.email())}`,
    ])
    .flat(),
);

export const testRun = listing((t, exact, random) => {
  const [tick, cross] = random.pick(['✓✗', '✓×', '✓✕', '✔✖', '✔✘']);
  const results = random.shuffled([tick, cross, ...random.times(4, () => random.pick([tick, tick, cross]))]);
  return [
    `${random.pick('❯●')} ${t.path()} (${results.length} tests)`,
    ...results.map((mark) => `  ${exact(`${mark} ${t.word()}`)} keeps its ${t.word()} (${t.duration()})`),
    `  → expected ${random.int(0, 100)} to be ${random.int(0, 100)}`,
  ];
});

export const tree = listing((t, exact, random) => {
  const entries = (prefix, depth) =>
    random.times(random.int(2, 3), String).flatMap((_, i, { length }) => {
      const [branch, stem] = i === length - 1 ? ['└── ', '    '] : ['├── ', '│   '];
      if (depth === 2 || (i > 0 && random.chance(0.6))) return [prefix + exact(branch + t.file())];
      return [prefix + exact(branch + t.word()), ...entries(prefix + stem, depth + 1)];
    });
  return [t.word(), ...entries('', 0)];
});
