/** The project's pinned Claude Code, with a cleared environment, a scratch home and a made-up key. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const ON_WINDOWS = process.platform === 'win32';
const PLATFORM_PACKAGE = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
const HEADLESS = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
const LONGEST_SESSION_MS = 150_000;
const SYSTEM_VARIABLES = ON_WINDOWS
  ? { SystemRoot: process.env.SystemRoot, PATH: join(process.env.SystemRoot, 'System32') }
  : { PATH: '/usr/bin:/bin' };

/** Taken from the platform's package, which needs no install script. */
export const CLAUDE_BINARY = createRequire(import.meta.url).resolve(
  `${PLATFORM_PACKAGE}/claude${ON_WINDOWS ? '.exe' : ''}`,
);
export const MADE_UP_KEY = 'sk-ant-made-up-for-the-loopback-mock';

/** One headless conversation. */
class Session {
  #child;
  #lines;
  #closed;
  #errors = '';

  constructor(child) {
    this.#child = child;
    this.#closed = once(child, 'close');
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    child.stderr.on('data', (chunk) => {
      this.#errors += chunk;
    });
  }

  /** Sends a text, or content blocks, without waiting. */
  send(content) {
    this.#child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
  }

  /** The `result` event that ends the next turn, with the turn's other `events`. Check its `is_error`. */
  async endOfTurn() {
    const events = [];
    for (;;) {
      const { value, done } = await this.#lines.next();
      if (done) throw new Error(`Claude Code ended before its turn did: ${this.#errors}`);
      const event = JSON.parse(value);
      if (event.type === 'result') return { ...event, events };
      events.push(event);
    }
  }

  turn(content) {
    this.send(content);
    return this.endOfTurn();
  }

  async end() {
    this.#child.kill();
    await this.#closed;
  }
}

export class ClaudeClient {
  #folder = realpathSync(mkdtempSync(join(tmpdir(), 'claude-')));
  #sessions = [];

  /** `baseUrl` is a loopback mock's. `this.env` is the client's whole environment. */
  constructor(baseUrl, variables = {}) {
    const [home, temporary, project] = ['home', 'tmp', 'project'].map((name) => join(this.#folder, name));
    for (const folder of [home, temporary, project]) mkdirSync(folder);
    this.home = home;
    this.project = project;
    this.env = {
      ...SYSTEM_VARIABLES,
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      TEMP: temporary,
      ANTHROPIC_API_KEY: MADE_UP_KEY,
      ANTHROPIC_BASE_URL: baseUrl,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ...variables,
    };
  }

  start(...flags) {
    const options = { cwd: this.project, env: this.env, timeout: LONGEST_SESSION_MS, killSignal: 'SIGKILL' };
    const session = new Session(spawn(CLAUDE_BINARY, [...HEADLESS, ...flags], options));
    this.#sessions.push(session);
    return session;
  }

  async dispose() {
    await Promise.all(this.#sessions.map((session) => session.end()));
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const imageBlock = (png) => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data: png.toString('base64') },
});
