/** Forms, settings pages and dialogs, built from a kit of controls. */
import { when } from './library-kits.js';

export function createFields({ random, theme, words, kit, inline, art, size }) {
  const { int, pick, chance, times } = random;
  const accelerators = chance(0.25);
  const label = () => (accelerators ? inline.accelerated(words.label()) : words.label());
  const gap = int(4, 9);
  return {
    label,
    button: () =>
      kit.button(
        when(chance(0.12), art.icon(size, 'margin-right:4px')) +
          (accelerators && chance(0.5) ? label() : words.action()),
        { disabled: chance(0.25) },
      ),
    choice(role, on = chance(0.5), text = chance(0.2) ? words.sentence().slice(0, 40).replace(/&\w*$/, '') : label()) {
      const disabled = chance(0.12);
      return `<span class="across" style="gap:${gap}px">${kit[role]({ on, disabled })}${when(chance(0.08), art.icon(size + 2))}<span style="color:${disabled ? theme.tone(0.42) : on && gap > 7 ? theme.accent : 'inherit'}">${text}</span></span>`;
    },
    field(width, role = chance(0.35) ? 'combobox' : 'textbox', invalid = chance(0.16)) {
      const content = random.weighted([
        [5, 'value'],
        [3, 'placeholder'],
        [1.5, 'empty'],
      ]);
      const state = {
        invalid,
        disabled: !invalid && content !== 'placeholder' && chance(0.08),
        placeholder: content === 'placeholder',
      };
      const text = {
        value: chance(0.06) ? pick('•●*').repeat(int(5, 12)) : words.value(),
        placeholder: pick([words.label, words.sentence, words.token])(),
        empty: '',
      }[content];
      return kit.field({
        role,
        state,
        width,
        text: text + when(role === 'textbox' && content !== 'placeholder' && chance(0.15), inline.caret()),
        lines: role === 'textbox' && chance(0.2) ? int(2, 3) : 1,
      });
    },
    tabs(after) {
      const count = int(2, 6);
      return kit.tabs(times(count, words.label), int(0, count - 1), after);
    },
  };
}

export function form(look, { width, height }) {
  const { random, theme, words, art, inline, size } = look;
  const { int, pick, chance, times, weighted } = random;
  const fields = createFields(look);
  const [above, colon, spacing] = [chance(0.35), pick(['', '', words.chinese ? '：' : ':']), int(4, 18)];
  const caption = `flex:none;overflow:hidden;font-weight:${pick([400, 400, 700])};${when(!above, `width:${int(6, 10)}em;text-align:${pick(['left', 'right'])}`)}`;
  const labelled = (inner) =>
    `<div class="across" style="gap:${above ? 4 : 10}px;${when(above, 'flex-direction:column;align-items:start')}"><div style="${caption}">${when(chance(0.15), `<span style="color:${theme.error}">* </span>`)}${fields.label()}${colon}</div>${inner}</div>`;
  const across = (items) => `<div class="across" style="gap:${int(6, 22)}px">${items.join('')}</div>`;
  const down = (items) => `<div style="display:grid;gap:${int(1, 9)}px">${items.join('')}</div>`;
  const input = () => {
    const invalid = chance(0.18);
    const field = fields.field(int(60, Math.max(120, Math.min(460, width - 130))), undefined, invalid);
    const hint = `<div style="font-size:.87em;color:${invalid ? theme.error : theme.muted}">${words.label()} ${words.label()}</div>`;
    return labelled(
      down([across([field, when(chance(0.2), fields.button())]), when(chance(invalid ? 0.7 : 0.15), hint)]),
    );
  };
  const choices = (role) => () => {
    const count = int(2, 4);
    const chosen = int(0, count - 1);
    const group = pick([across, down])(
      times(count, (at) => fields.choice(role, role === 'radio' ? at === chosen : undefined)),
    );
    return chance(0.3) ? labelled(group) : group;
  };
  const setting = () =>
    chance(0.5) ? fields.choice('switch') : labelled(look.kit.switch({ on: chance(0.5), disabled: chance(0.1) }));
  const part = () =>
    weighted([
      [5, input],
      [2.2, choices('checkbox')],
      [1.8, choices('radio')],
      [2, setting],
      [3, () => across(times(int(1, 4), fields.button))],
      [1.5, fields.tabs],
      [
        1,
        () =>
          `<div style="white-space:normal">${art.icon(size + 2, `color:${theme.colour()}`)} ${words.sentence()} ${inline.link(words.label())}</div>`,
      ],
      [
        0.7,
        () =>
          `<div style="font-size:${int(11, 18) / 10}em;font-weight:${pick([400, 700])};${when(chance(0.5), `border-bottom:1px solid ${theme.line}`)}">${words.label()}</div>`,
      ],
    ])();
  const grouped = () =>
    `<div style="border:1px solid ${theme.line};padding:12px 8px 8px;margin-top:6px;position:relative"><span style="position:absolute;top:-.75em;background:${theme.ground};padding:0 3px">${words.label()}</span>${down(times(2, part))}</div>`;
  const parts = times(Math.ceil(height / (size * 2.8)), () => (chance(0.07) ? grouped() : part()));
  return `<div style="display:grid;gap:${spacing}px;padding:${int(6, 20)}px;white-space:pre;justify-items:${pick(['start', 'stretch'])}">${when(chance(0.4), fields.tabs())}${parts.join('')}</div>`;
}
