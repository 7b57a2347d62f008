/** Controls in the manner of Windows 10 and 11, macOS, iOS, Material and the web's many own styles, mixed by chance. */
import { control, toggle, when } from './library-kits.js';

const TICKS = ['M3.5 8.5l3 3l6-7', 'M4 8l3 3l5-6', 'M3 8l3.5 4L13.5 3', 'M4.5 8.5l2.5 3l4.5-7'];
const ARROWS = [
  '<path d="M4 6l4 4l4-4" fill="none" stroke="currentColor" stroke-width="1.3"/>',
  '<path d="M4 6h8l-4 4.5z"/>',
  '<path d="M5 6.5l3-3l3 3M5 9.5l3 3l3-3" fill="none" stroke="currentColor" stroke-width="1.6"/>',
  '<path d="M5 7h6l-3-4zM5 9h6l-3 4z"/>',
];
const picture = (inner) => `<svg viewBox="0 0 16 16" fill="currentColor" style="width:100%;height:100%">${inner}</svg>`;

function createToggles({ random, theme, size }, { edge, well, faded }) {
  const { int, pick, chance, between } = random;
  const side = Math.round(size * between(0.85, 1.3));
  const [filled, solidRadio, corner, stroke] = [
    chance(0.7),
    chance(0.55),
    pick([0, 0, 2, 3, 4]),
    pick([1, 1, 1, 1.5, 2]),
  ];
  const sign = filled ? (theme.dark && chance(0.3) ? '#000' : '#fff') : pick([theme.ink, theme.ink, theme.accent]);
  const tick = picture(`<path d="${pick(TICKS)}" fill="none" stroke="${sign}" stroke-width="${between(1.2, 2.6)}"/>`);
  const rim = pick([edge, edge, theme.tone(0.55), theme.tone(0.85)]);
  const [dotSize, dotColour] = [between(2.6, 4.8), pick([theme.accent, theme.accent, theme.ink])];
  const frame = (state, solid) =>
    `width:${side}px;height:${side}px;background:${solid ? theme.accent : well};border:${stroke}px solid ${solid ? theme.accent : rim};${faded(state)}`;
  const [track, manner, onColour] = [
    Math.round(size * between(1.1, 1.9)),
    pick(['inside', 'inside', 'inside', 'over', 'hollow']),
    pick([theme.accent, theme.accent, '#34c759']),
  ];
  const length = Math.round(track * between(1.65, 2.2));
  const inset = { inside: int(1, 3), over: -3, hollow: int(3, 4) }[manner];
  return {
    checkbox: (state) =>
      toggle('checkbox', state, when(state.on, tick), `${frame(state, state.on && filled)};border-radius:${corner}px`),
    radio: (state) =>
      toggle(
        'radio',
        state,
        when(state.on, picture(`<circle cx="8" cy="8" r="${dotSize}" fill="${solidRadio ? '#fff' : dotColour}"/>`)),
        `${frame(state, state.on && solidRadio)};border-radius:50%;${when(state.on && dotColour === theme.accent, `border-color:${theme.accent}`)}`,
      ),
    switch(state) {
      const hollow = manner === 'hollow' && !state.on;
      const knob = hollow ? theme.tone(0.7) : manner === 'over' && state.on ? onColour : '#fff';
      const ground = hollow
        ? `box-shadow:inset 0 0 0 1px ${knob}`
        : `background:${state.on ? onColour : theme.tone(0.22)};${when(manner === 'over', 'opacity:.6')}`;
      const reach = Math.max(0, -inset);
      const inner = `<i style="position:absolute;inset:${reach}px;border-radius:99px;${ground}"></i><i style="position:absolute;top:${inset + reach}px;bottom:${inset + reach}px;${state.on ? 'right' : 'left'}:${inset + reach}px;aspect-ratio:1;border-radius:50%;background:${knob};box-shadow:0 1px 2px #0005"></i>`;
      return toggle('switch', state, inner, `width:${length}px;height:${track}px;${faded(state)}`);
    },
  };
}

function createTabs({ random, theme, size }, { edge, radius }) {
  const { pick, int } = random;
  const [pad, bar, ink] = [`padding:${int(2, 9)}px ${int(7, 20)}px;`, int(2, 3), pick([theme.accent, theme.ink])];
  const lined = [
    `border-bottom:1px solid ${pick([theme.line, theme.line, '#0000'])}`,
    `color:${pick([theme.muted, theme.ink])}`,
    `color:${ink};font-weight:${pick([400, 600])};border-bottom:${bar}px solid ${theme.accent};margin-bottom:-1px`,
  ];
  const folder = [
    `border-bottom:1px solid ${edge};align-items:end`,
    `border:1px solid ${edge};border-bottom:0;margin-right:-1px;background:${theme.tone(0.08)}`,
    `border:1px solid ${edge};border-bottom:0;margin:0 -1px -1px 0;padding-bottom:${size / 2}px;background:${theme.dark ? theme.ground : '#fff'};border-radius:${radius}px ${radius}px 0 0`,
  ];
  const [strip, other, selected] = pick([
    lined,
    lined,
    folder,
    folder,
    [
      `background:${theme.tone(0.1)}`,
      `color:${theme.muted};border-right:1px solid ${theme.line}`,
      `background:${theme.ground};border-top:${pick([0, 1, 2])}px solid ${theme.accent}`,
    ],
    [
      `background:${theme.tone(0.09)};border-radius:6px;padding:2px;width:fit-content`,
      '',
      `background:${pick([theme.dark ? theme.tone(0.3) : '#fff', `${theme.accent};color:#fff`])};border-radius:5px;box-shadow:0 1px 2px #0003`,
    ],
  ]);
  return (texts, chosen, after = () => '') =>
    `<div style="display:flex;${strip}">${texts.map((text, at) => `<div class="across" style="gap:6px;${pad}${at === chosen ? selected : other}"><span ${control('tab', { on: at === chosen })}>${text}</span>${after()}</div>`).join('')}</div>`;
}

export function drawnKit(look) {
  const { random, theme, size } = look;
  const { int, pick, chance, between } = random;
  const [radius, height, opacity] = [
    pick([0, 0, 2, 3, 4, 4, 6, 8]),
    Math.round(size * between(1.55, 2.7)),
    between(0.35, 0.55),
  ];
  const edge = theme.tone(between(0.16, 0.5));
  const well = theme.dark ? theme.tone(between(-0.08, 0.14)) : '#fff';
  const grey = pick(['', 'filter:grayscale(1)']);
  const faded = ({ disabled }) => when(disabled, `opacity:${opacity};${grey}`);
  const face = pick([well, theme.tone(0.1), `linear-gradient(${well},${theme.tone(0.13)})`]);
  const [arrow, macArrow, fieldShape, inset] = [
    pick(ARROWS),
    chance(0.2),
    pick(['box', 'box', 'box', 'box', 'box', 'line', 'filled', 'both']),
    int(3, 12),
  ];
  const box = `display:inline-flex;flex:none;align-items:center;white-space:pre;height:${height}px;border-radius:${radius}px;`;
  const buttonShape = `${box}justify-content:center;gap:5px;padding:0 ${int(8, 22)}px;min-width:${pick([0, 5, 6.5])}em;font-weight:${pick([400, 400, 500, 600])};${when(chance(0.1), 'border-radius:99px;')}${when(chance(0.2), 'box-shadow:0 1px 1px #0003;')}`;
  return {
    ...createToggles(look, { edge, well, faded }),
    tabs: createTabs(look, { edge, radius }),
    button(text, state) {
      const paint = random.weighted([
        [5, `background:${face};border:1px solid ${edge}`],
        [1.2, `background:${face};border:${int(1, 2)}px solid ${theme.accent}`],
        [3, `background:${theme.accent};color:#fff`],
        [0.7, `background:linear-gradient(#fff5,#0001),${theme.accent};color:#fff`],
        [0.7, `background:${theme.colour()};color:${theme.dark ? '#000' : '#fff'}`],
        [0.7, `border:1px solid;color:${theme.accent}`],
        [0.7, `background:${theme.tone(0.13)}`],
      ]);
      const off = chance(0.5)
        ? `${paint};${faded(state)}`
        : `background:${theme.tone(between(0.04, 0.2))};color:${theme.tone(between(0.35, 0.48))};border:1px solid ${theme.tone(0.18)}`;
      return `<span ${control('button', state)} style="${buttonShape}${state.disabled ? off : paint}">${text}</span>`;
    },
    field({ role, state, width, text, lines = 1 }) {
      const colour = state.invalid ? theme.error : chance(0.12) ? theme.accent : edge;
      const border = {
        box: `border:1px solid ${colour}`,
        line: `border-bottom:1px solid ${colour};border-radius:0`,
        filled: `border:1px solid ${state.invalid ? colour : '#0000'}`,
        both: `border:1px solid ${theme.tone(0.12)};border-bottom:${int(1, 2)}px solid ${colour}`,
      }[fieldShape];
      const ground = fieldShape === 'filled' || state.disabled ? theme.tone(0.07) : role === 'combobox' ? face : well;
      const opener = `<span data-ink="icon" class="icon" style="width:${size + 2}px;height:${size + 2}px;${when(macArrow, `background:${theme.accent};color:#fff;border-radius:3px`)}">${picture(macArrow ? ARROWS[2] : arrow)}</span>`;
      return `<span ${control(role, state)} style="${box}width:${width}px;padding:0 3px 0 ${inset}px;background:${ground};${border};${when(lines > 1, `height:${height * lines}px;align-items:start;padding-top:5px`)}"><span style="flex:1;overflow:hidden;color:${state.placeholder || state.disabled ? theme.tone(between(0.3, 0.55)) : theme.ink}">${text}</span>${when(role === 'combobox', opener)}</span>`;
    },
  };
}
