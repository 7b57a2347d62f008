import { expect, test } from 'vitest';
import { acceleratorOf } from '../../renderer/settings/accelerator.ts';

test.for([
  [{ code: 'Digit9', key: '(', ctrlKey: true, shiftKey: true }, 'linux', 'CommandOrControl+Shift+9'],
  [{ code: 'KeyQ', key: 'a', altKey: true }, 'win32', 'Alt+A'],
  [{ code: 'KeyO', key: 'ø', metaKey: true, altKey: true }, 'darwin', 'CommandOrControl+Alt+O'],
  [{ code: 'F7', key: 'F7' }, 'linux', 'F7'],
  [{ code: 'KeyA', key: 'A', shiftKey: true }, 'linux', undefined],
  [{ code: 'ControlLeft', key: 'Control', ctrlKey: true }, 'linux', undefined],
])('the recorder takes %o on %s for %s', ([press, platform, accelerator]) => {
  expect(acceleratorOf(press, platform)).toBe(accelerator);
});
