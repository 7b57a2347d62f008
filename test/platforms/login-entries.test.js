import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { launchAgent } from '../../main/desktop/login-entries.ts';

test("a checkout's launch agent starts Electron with the app, whatever its folder is called", () => {
  const words = ['SIGHTBRIDGE_NODE=/opt/node', '/R&D/Electron', '/R&D/<张 三>', '--hidden'];
  const [dictionary] = parseXml(launchAgent(words)).root.children.filter(({ name }) => name);
  const command = dictionary.children.find(({ name }) => name === 'array');
  expect(command.children.map(({ text }) => text)).toEqual(['/usr/bin/env', ...words]);
});
