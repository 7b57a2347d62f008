import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { injectFaults, resultOf, until, writeRequest } from '../support/bridge.js';
import { scratchHome, TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

const home = new TestHome();
let picture;
beforeAll(async () => {
  picture = home.write('桌面/错误 截图.png', await textImage('Error 40417'));
  await home.cli(['start']);
});
afterAll(() => home.dispose());

describe.concurrent('a request written by hand', () => {
  test('is answered, as Notepad saves it with a Chinese keyboard', async () => {
    writeRequest(
      home,
      '我的 请求',
      '\ufeff[Analysis_Request]\r\n\r\n# note\r\nFile： "~/桌面/错误 截图.png"\r\nDEPTH：OCR  # deep\r\nfocus: issue #12\r\n',
    );
    expect(await resultOf(home, '我的 请求')).toMatchObject({
      status: 'done',
      text: 'Error 40417',
      focus: 'issue #12',
      name: '错误 截图.png',
    });
    expect(readFileSync(home.paths.resultFile('我的 请求', 'md'), 'utf8')).toContain('Error 40417');
  });

  test('is not taken while it is half written', async () => {
    writeRequest(home, 'slow', `[ANALYSIS_REQUEST]\nfile: ${picture.slice(0, -6)}`);
    await sleep(700);
    appendFileSync(home.paths.requestFile('slow'), `${picture.slice(-6)}\n`);
    expect(await resultOf(home, 'slow')).toMatchObject({ status: 'done', text: 'Error 40417' });
  });

  test.each([
    ['bad-depth', '[ANALYSIS_REQUEST]\nfile: /a.png\ndepth: deep\n', /^Line 3: "deep"/],
    ['abandoned', '[ANALYSIS_REQUEST]\nfi', /^Line 2/],
    ['empty', '', /empty/],
    ['utf-16-with-no-mark', Buffer.from('[ANALYSIS_REQUEST]\nfile: /a.png\n', 'utf16le'), /^Line 1: .*not UTF-8/],
    ['gbk', Buffer.from('[ANALYSIS_REQUEST]\nfile: /\xb4\xed\xce\xf3.png\n', 'latin1'), /^Line 2: .*not UTF-8/],
    ['relative', '[ANALYSIS_REQUEST]\nfile: a.png\n', /is relative/],
    ['missing', '[ANALYSIS_REQUEST]\nfile: ~/none.png\n', /does not exist/],
  ])('fails with the cause when it is %s', async (id, text, message) => {
    writeRequest(home, id, text);
    expect(await resultOf(home, id)).toMatchObject({
      status: 'failed',
      error: { message: expect.stringMatching(message), fix: expect.any(String) },
    });
  });

  test('under a reused ID gets a new ID, and the first result points to it', async () => {
    writeRequest(home, 'again', `[ANALYSIS_REQUEST]\nfile: ${picture}\n`);
    const first = await resultOf(home, 'again');
    writeRequest(home, 'again', `[ANALYSIS_REQUEST]\nfile: ${home.write('b.png', await textImage('Other 7752'))}\n`);
    const second = await resultOf(home, 'again-2');
    expect(second.text).toBe('Other 7752');
    expect(await resultOf(home, 'again')).toEqual(first);
    expect(readFileSync(first.path, 'utf8')).toContain(second.path);
  });

  test('reads its own file when the result of an earlier one with that ID was deleted by hand', async () => {
    writeRequest(home, 'tidy', `[ANALYSIS_REQUEST]\nfile: ${picture}\n`);
    await resultOf(home, 'tidy');
    await until(() => !existsSync(home.paths.claimFile('tidy')));
    rmSync(home.paths.resultFile('tidy', 'json'));
    writeRequest(home, 'tidy', `[ANALYSIS_REQUEST]\nfile: ${home.write('c.png', await textImage('Fresh 3168'))}\n`);
    expect((await resultOf(home, 'tidy')).text).toBe('Fresh 3168');
  });

  test('cannot take the name of latest.md', async () => {
    writeRequest(home, 'latest', `[ANALYSIS_REQUEST]\nfile: ${picture}\n`);
    expect((await resultOf(home, 'latest-2')).status).toBe('done');
    expect(existsSync(join(home.paths.results, 'latest.json'))).toBe(false);
  });

  test('is found by the poll where there are no file events', async (context) => {
    const deaf = scratchHome(context);
    injectFaults(deaf, { noFileEvents: true });
    await deaf.cli(['start']);
    writeRequest(deaf, 'polled', `[ANALYSIS_REQUEST]\nfile: ${picture}\n`);
    expect((await resultOf(deaf, 'polled')).text).toBe('Error 40417');
  });
});
