/** How a screen looks: typefaces, sizes and colours, and the HTML that every layout shares. */

/** Debian's fonts-dejavu, -liberation, -jetbrains-mono, -firacode, -hack, -inconsolata, -inter, -roboto and so on. */
export const FONTS = {
  mono: ['DejaVu Sans Mono', 'Liberation Mono', 'JetBrains Mono', 'Fira Code', 'Hack', 'Inconsolata', 'Noto Sans Mono'],
  text: [
    'DejaVu Sans',
    'Liberation Sans',
    'Inter',
    'Roboto',
    'Open Sans',
    'Noto Sans',
    'Liberation Serif',
    'Noto Serif',
  ],
  chinese: ['Noto Sans CJK SC', 'Noto Serif CJK SC', 'WenQuanYi Micro Hei'],
};

const theme = (colours) => {
  const [background, panel, ink, dim, keyword, string, good, bad] = colours.split(' ').map((colour) => `#${colour}`);
  return { background, panel, ink, dim, keyword, string, good, bad };
};

export const THEMES = [
  theme('1e1e1e 2d2d30 d4d4d4 858585 569cd6 ce9178 23d18b f14c4c'),
  theme('282a36 1d1e26 f8f8f2 6272a4 ff79c6 f1fa8c 50fa7b ff5555'),
  theme('002b36 073642 839496 586e75 268bd2 2aa198 859900 dc322f'),
  theme('000000 202020 e5e5e5 7f7f7f 5c5cff cdcd00 00cd00 cd0000'),
  theme('ffffff f0f2f4 1f2328 6e7781 cf222e 0a3069 1a7f37 d1242f'),
  theme('fafafa e5e5e6 383a42 a0a1a7 a626a4 50a14f 50a14f e45649'),
  theme('fdf6e3 eee8d5 657b83 93a1a1 268bd2 2aa198 859900 dc322f'),
  theme('d8d8d8 c8c8c8 8c8c8c 9c9c9c 7c88a8 a08878 78a080 b08080'),
];

export function chooseLook({ int, pick, chance }, fonts) {
  return {
    theme: pick(THEMES),
    size: int(11, chance(0.7) ? 15 : 20),
    scale: chance(0.25) ? 2 : 1,
    leading: pick([1.3, 1.4, 1.5, 1.6]),
    ligatures: chance(0.3),
    mono: pick(fonts.mono),
    text: pick(fonts.text),
    chinese: pick(fonts.chinese),
  };
}

export const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const SYNTAX = {
  dim: /(?<=^|\s)(?:#|\/\/) .*/,
  string: /"[^"]*"|'[^']*'/,
  good: /[✓✔➜]|\b(?:PASS|INFO|passed)\b/,
  bad: /[✗✘✕✖×]|\b(?:FAIL|ERROR|error|failed)\b/,
  keyword: /\b(?:def|class|if|else|for|in|return|import|from|const|await|async|function|func|try|catch|at|WARN)\b/,
};
const ANY_SYNTAX = new RegExp(
  Object.values(SYNTAX)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

/** Monospaced lines in syntax colours. */
export function codeHtml(lines) {
  const painted = (line) =>
    escaped(line).replace(
      ANY_SYNTAX,
      (match, ...groups) =>
        `<span style="color: var(--${Object.keys(SYNTAX)[groups.findIndex(Boolean)]})">${match}</span>`,
    );
  return `<pre>${lines.map(painted).join('\n')}</pre>`;
}

/** The theme's colours are CSS variables: var(--panel), var(--dim) and so on. */
export function pageHtml(look, body) {
  const variables = Object.entries(look.theme)
    .map(([name, colour]) => `--${name}: ${colour};`)
    .join(' ');
  return `<!doctype html><meta charset="utf-8"><style>
    body { ${variables} margin: 0; padding: 14px; width: max-content; background: var(--background); color: var(--ink);
      font: ${look.size}px/${look.leading} "${look.text}", "${look.chinese}"; }
    pre { margin: 0; font: inherit; font-family: "${look.mono}", "DejaVu Sans Mono", "${look.chinese}";
      font-variant-ligatures: ${look.ligatures ? 'normal' : 'none'}; }
    p { margin: 0 0 0.8em; }
    table { font: inherit; border-collapse: collapse; }
  </style><body>${body}`;
}
