import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';
import { fakeWsl } from './fake-wsl.js';
import { connectMcp, promptEvent, runHook } from './support.js';

const ON_WINDOWS_DRIVE = String.raw`C:\Users\张 三\Pictures\屏幕截图 1.png`;

describe.runIf(process.platform === 'linux')('in WSL', async () => {
  const home = new TestHome();
  afterAll(() => home.dispose());
  const windows = fakeWsl(home);
  const png = await textImage('连接超时', { size: 32 });
  const file = home.write('windows/c/Users/张 三/Pictures/屏幕截图 1.png', png);

  test("the clipboard's image is read, and the text goes back to Windows", async () => {
    windows.copy(['image', png]);
    expect((await home.cli(['look', '--clipboard', '--plain', '--copy'])).stdout).toBe('连接超时\n');
    expect(Buffer.from(readFileSync(windows.written, 'utf8'), 'base64').toString()).toBe('连接超时');
  });

  test('an agent reads a file that was copied in Explorer, and is told of an empty clipboard', async () => {
    const { client, call } = await connectMcp(home);
    windows.copy(['file', String.raw`C:\notes.txt`], ['file', ON_WINDOWS_DRIVE]);
    expect((await call('look')).text).toMatch(/屏幕截图 1\.png[^]*连接超时/);
    windows.copy();
    expect((await call('look')).text).toContain('no_image');
    await client.close();
  });

  test.for([
    `"${ON_WINDOWS_DRIVE}"`,
    encodeURI('file:///C:/Users/张 三/Pictures/屏幕截图 1.png'),
    String.raw`\\wsl.localhost\Ubuntu` + file.replaceAll('/', '\\'),
  ])('path %# is found', async (path) => {
    expect((await home.look(path)).text).toBe('连接超时');
  });

  test('a Windows path works in a prompt and to save to, and a wrong one is named', async () => {
    const answer = await runHook(home, promptEvent(`看看${ON_WINDOWS_DRIVE}是什么`));
    expect(answer.hookSpecificOutput.additionalContext).toContain('连接超时');
    await home.cli(['look', file, '--save', String.raw`C:\Users\text.txt`]);
    expect(existsSync(join(home.folder, 'windows/c/Users/text.txt'))).toBe(true);
    expect((await home.look(String.raw`C:\gone.png`)).error.message).toContain('windows/c/gone.png');
    expect((await home.look(String.raw`Z:\a.png`)).error.code).toBe('windows_path');
  });

  test('with no PowerShell in reach, the cause and another way are given', async () => {
    rmSync(join(home.folder, 'windows/c/Windows'), { recursive: true });
    expect((await home.look('--clipboard')).error).toMatchObject({
      code: 'windows_clipboard_unreachable',
      fix: expect.stringContaining('wsl.conf'),
    });
  });
});
