import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, toFailure } from '../../main/protocol/errors.ts';
import type { CallInput } from '../../main/protocol/ipc.ts';
import { AGENT_CLIS, type EngineSettings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Problem } from '../controls/problem.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { useShell } from '../shell.ts';

const EXAMPLES = {
  openai: { name: 'ollama', model: 'qwen3-vl:8b', url: 'http://127.0.0.1:11434/v1', keyEnv: 'OPENAI_API_KEY' },
  anthropic: {
    name: 'claude',
    model: 'claude-haiku-4-5',
    url: 'https://api.anthropic.com',
    keyEnv: 'ANTHROPIC_API_KEY',
  },
  cli: { name: 'helper', model: 'haiku', url: '', keyEnv: '' },
};

export function EngineForm({ onClose }: { onClose(): void }): VNode {
  const { engines: words, common } = useShell().words;
  const [kind, setKind] = useState<EngineSettings['kind']>('openai');
  const [failure, setFailure] = useState<Failure>();
  const firstField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => firstField.current?.focus(), []);
  const example = EXAMPLES[kind];

  function submit(event: Event): void {
    event.preventDefault();
    const fields = [...(event.currentTarget as Element).querySelectorAll<HTMLInputElement>('.field > [name]')];
    const draft = { ...Object.fromEntries(fields.map(({ name, value }) => [name, value])), kind };
    call('addEngine', draft as CallInput<'addEngine'>).then(onClose, (error: unknown) => setFailure(toFailure(error)));
  }

  return (
    <form class="engine-form" aria-label={words.add} onSubmit={submit}>
      <div class="wide">
        <Segmented label={words.kind} choices={words.kinds} value={kind} onChange={(chosen) => setKind(chosen)} />
      </div>
      <label class="field">
        {words.name}
        <input ref={firstField} name="name" required placeholder={example.name} />
      </label>
      <label class="field">
        {words.model}
        <input name="model" required placeholder={example.model} />
      </label>
      {kind === 'cli' ? (
        <label class="field">
          {words.client}
          <select name="client">
            {AGENT_CLIS.map((client) => (
              <option key={client}>{client}</option>
            ))}
          </select>
        </label>
      ) : (
        <>
          <label class="field wide">
            {words.address}
            <input name="url" required={kind === 'openai'} placeholder={example.url} />
          </label>
          <label class="field">
            {words.key}
            <input name="key" type="password" autocomplete="off" />
          </label>
          <label class="field">
            {words.keyEnv}
            <input name="keyEnv" placeholder={example.keyEnv} />
          </label>
        </>
      )}
      {failure && (
        <div class="wide" role="alert">
          <Problem failure={failure} />
        </div>
      )}
      <div class="buttons wide">
        <button type="button" class="button" onClick={onClose}>
          {common.cancel}
        </button>
        <button class="button primary">{words.save}</button>
      </div>
    </form>
  );
}
