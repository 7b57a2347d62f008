/**
 * Controls as real component libraries draw them. A kit has `button`, `checkbox`, `radio`, `switch`, `field` and
 * `tabs`. Each takes a state, `{ on, disabled, invalid, placeholder }`, and gives HTML that carries its own labels.
 */
export const when = (condition, text) => (condition ? text : '');

export const control = (role, state) =>
  `data-control="${role}" data-states="${Object.keys(state)
    .filter((name) => state[name])
    .join(' ')}"`;

/** The box of a check box, a radio button or a switch. */
export const toggle = (role, state, inner, style = '') =>
  `<span ${control(role, state)} data-ink="icon" style="display:inline-flex;flex:none;position:relative;${style}">${inner}</span>`;

const attributes = ({ on, disabled }) => `${when(on, 'checked')} ${when(disabled, 'disabled')}`;

/** The text of a real input cannot be measured, so it is laid over an empty one. */
function overlaid({ role, state, width, text }, input, inset, colours, arrow = '') {
  const colour = state.placeholder || state.disabled ? colours[1] : colours[0];
  const arrowPlace = `<i data-ink="icon" style="position:absolute;right:3px;top:20%;height:60%;width:${inset * 1.2 + 12}px;display:flex;align-items:center;justify-content:center;font-style:normal;color:${colours[1]}">${arrow}</i>`;
  return `<span ${control(role, state)} class="field" style="width:${width}px">${input}<span class="typed" style="left:${inset}px;right:${role === 'combobox' ? inset + 18 : 3}px;color:${colour}"><span>${text}</span></span>${when(role === 'combobox' || arrow, arrowPlace)}</span>`;
}

const tab = (text, on) => `<span ${control('tab', { on })}>${text}</span>`;

function bootstrap({ random, theme }) {
  const small = random.chance(0.3);
  const check = (role, type) => (state) =>
    toggle(
      role,
      state,
      `<span class="${when(role === 'switch', 'form-switch')}" style="display:flex;padding:0"><input type="${type}" class="form-check-input" style="margin:0" ${attributes(state)}></span>`,
    );
  const shape = random.pick(['nav-tabs', 'nav-tabs', 'nav-pills', 'nav-underline']);
  return {
    button: (text, state) =>
      `<button ${control('button', state)} ${attributes(state)} class="btn ${when(small, 'btn-sm')} btn-${random.pick(['primary', 'primary', 'primary', 'secondary', 'success', 'danger', 'outline-primary', 'outline-secondary', 'warning'])}">${text}</button>`,
    checkbox: check('checkbox', 'checkbox'),
    radio: check('radio', 'radio'),
    switch: check('switch', 'checkbox'),
    field(field) {
      const [tag, name] = field.role === 'combobox' ? ['select', 'form-select'] : ['input', 'form-control'];
      const input = `<${tag} class="${name} ${when(small, `${name}-sm`)} ${when(field.state.invalid, 'is-invalid')}" ${attributes(field.state)}></${tag}>`;
      return overlaid(
        field,
        input,
        13,
        theme.dark ? ['#dee2e6', '#a0a4a8'] : ['#212529', random.pick(['#6c757d', '#595c5f'])],
        when(field.state.invalid, ' '),
      );
    },
    tabs: (texts, chosen) =>
      `<div class="nav ${shape}">${texts.map((text, at) => `<a class="nav-link ${when(at === chosen, 'active')}">${tab(text, at === chosen)}</a>`).join('')}</div>`,
  };
}

function element({ random }) {
  const size = random.pick(['large', 'medium', 'small', 'mini']);
  const classes = ({ on, disabled }) => `${when(on, 'is-checked')} ${when(disabled, 'is-disabled')}`;
  const check = (role) => (state) =>
    toggle(
      role,
      state,
      `<span class="el-${role}__input ${classes(state)}" style="display:flex"><span class="el-${role}__inner"></span></span>`,
    );
  const shape = random.pick(['', '', 'el-tabs--card', 'el-tabs--border-card']);
  return {
    button: (text, state) =>
      `<button ${control('button', state)} class="el-button el-button--${size} el-button--${random.pick(['primary', 'primary', 'primary', 'default', 'default', 'success', 'danger'])} ${when(random.chance(0.1), 'is-plain')} ${classes(state)}">${text}</button>`,
    checkbox: check('checkbox'),
    radio: check('radio'),
    switch: (state) =>
      toggle('switch', state, `<span class="el-switch ${classes(state)}"><span class="el-switch__core"></span></span>`),
    field: (field) =>
      overlaid(
        field,
        `<span class="el-input el-input--${size} ${classes(field.state)}"><input class="el-input__inner" style="${when(field.state.invalid, 'border-color:#f56c6c')}"></span>`,
        15,
        ['#606266', random.pick(['#c0c4cc', '#a8abb2'])],
        when(field.role === 'combobox', '<i class="el-icon-arrow-down"></i>'),
      ),
    tabs: (texts, chosen) =>
      `<div class="el-tabs ${shape}"><div class="el-tabs__header" style="margin:0"><div style="display:flex;${when(!shape, 'border-bottom:2px solid #e4e7ed')}">${texts.map((text, at) => `<div class="el-tabs__item ${when(at === chosen, 'is-active')}" style="${when(!shape, `padding:0;margin:0 40px -2px 0;border-bottom:2px solid ${at === chosen ? '#409eff' : '#0000'}`)}">${tab(text, at === chosen)}</div>`).join('')}</div></div></div>`,
  };
}

function ant({ random, art }) {
  const classes = (name, { on, disabled }) =>
    `ant-${name} ${when(on, `ant-${name}-checked`)} ${when(disabled, `ant-${name}-disabled`)}`;
  const check = (role) => (state) =>
    toggle(
      role,
      state,
      `<span class="${classes(role, state)}" style="top:0"><span class="ant-${role}-inner"></span></span>`,
    );
  return {
    button: (text, state) =>
      `<button ${control('button', state)} ${attributes(state)} class="ant-btn ant-btn-${random.pick(['primary', 'primary', 'default', 'default', 'dashed', 'dangerous'])}">${text}</button>`,
    checkbox: check('checkbox'),
    radio: check('radio'),
    switch: (state) =>
      toggle(
        'switch',
        state,
        `<button class="${classes('switch', state)}"><div class="ant-switch-handle"></div></button>`,
      ),
    field: (field) =>
      overlaid(
        field,
        `<input class="ant-input ${when(field.state.invalid, 'ant-input-status-error')}" ${attributes(field.state)}>`,
        12,
        ['#262626', '#bfbfbf'],
        when(field.role === 'combobox', art.named(/chevron-down/, 12)),
      ),
  };
}

/** Plain form elements: Chromium's own, or as a style sheet after Windows draws them. */
const plain =
  (windows) =>
  ({ random, theme }) => {
    const check = (role) => (state) => {
      const id = `c${random.int(0, 1e9)}`;
      const label = `<label for="${id}" style="position:absolute;left:0;top:0;height:13px"></label>`;
      return toggle(
        role,
        state,
        `<input id="${id}" type="${role}" style="margin:0" ${attributes(state)}>${when(windows, label)}`,
        'width:13px;height:13px',
      );
    };
    const colours = theme.dark ? ['#fff', '#888'] : ['#000', '#808080'];
    return {
      button: (text, state) =>
        `<button ${control('button', state)} ${attributes(state)} style="font:inherit;text-shadow:none;color:${colours[state.disabled ? 1 : 0]}">${text}</button>`,
      checkbox: check('checkbox'),
      radio: check('radio'),
      field(field) {
        const tag = field.role === 'combobox' ? 'select' : 'input';
        return overlaid(
          field,
          `<${tag} type="text" style="width:100%;height:${windows ? 21 : 23}px;${when(field.state.invalid, 'border:1px solid #d00')}" ${attributes(field.state)}></${tag}>`,
          4,
          colours,
        );
      },
      ...(windows && {
        tabs: (texts, chosen) =>
          `<div><menu role="tablist">${texts.map((text, at) => `<${windows} role="tab" aria-selected="${at === chosen}" style="font:inherit;color:#000;text-shadow:none;padding:3px 7px">${tab(text, at === chosen)}</${windows}>`).join('')}</menu><div role="tabpanel" class="${when(windows === 'li', 'window')}" style="height:14px;padding:0;margin:0"></div></div>`,
      }),
    };
  };

/** `sizes` are the library's own sizes of type, and `grounds` what it is meant to stand on. */
export const LIBRARIES = {
  bootstrap: {
    weight: 3,
    sheet: 'bootstrap/dist/css/bootstrap.min.css',
    create: bootstrap,
    sizes: [14, 16, 16],
    hasDark: true,
  },
  element: { weight: 2.5, sheet: 'element-ui/lib/theme-chalk/index.css', create: element, sizes: [14] },
  ant: { weight: 1.5, sheet: 'antd/dist/antd.min.css', create: ant, sizes: [14] },
  chromium: { weight: 1.2, create: plain(''), sizes: [13, 14, 16], hasDark: true },
  windows98: {
    weight: 0.7,
    sheet: '98.css/dist/98.css',
    create: plain('li'),
    sizes: [11, 12],
    grounds: ['#c0c0c0', '#d4d0c8'],
  },
  windowsXp: {
    weight: 0.7,
    sheet: 'xp.css/dist/XP.css',
    create: plain('button'),
    sizes: [11, 12, 13],
    grounds: ['#ece9d8', '#fcfcfe'],
  },
  windows7: {
    weight: 1.6,
    sheet: '7.css/dist/7.css',
    create: plain('button'),
    sizes: [12, 13],
    grounds: ['#f0f0f0', '#fff'],
  },
};
