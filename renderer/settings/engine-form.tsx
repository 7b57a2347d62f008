import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, toFailure } from '../../main/protocol/errors.ts';
import type { CallInput } from '../../main/protocol/ipc.ts';
import { AGENT_CLIS, type DescribedKind, ENGINE_LIMITS, type EngineSettings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { Problem } from '../controls/problem.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { useShell } from '../shell.ts';

type Draft = CallInput<'addEngine'>;
export type EngineFields = Partial<Omit<EngineSettings, 'kind'>> & { name?: string; kind?: DescribedKind };

const LIMIT_NAMES = Object.keys(ENGINE_LIMITS) as (keyof typeof ENGINE_LIMITS)[];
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

function draftIn(form: HTMLFormElement, kind: DescribedKind): Draft {
  const fields = [...form.querySelectorAll<HTMLInputElement>('.field > [name]')];
  const valueOf = ({ type, value }: HTMLInputElement): unknown =>
    type === 'number' ? Number(value) || undefined : value;
  return { ...Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])), kind } as Draft;
}

function AgentFields({ initial }: { initial: EngineFields }): VNode {
  const { engines: words } = useShell().words;
  const [client, setClient] = useState<string>(initial.client ?? AGENT_CLIS[0]);
  return (
    <>
      <label class="field">
        {words.client}
        <select name="client" value={client} onChange={(event) => setClient(event.currentTarget.value)}>
          {AGENT_CLIS.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      </label>
      <label class="field">
        {words.command}
        <input name="command" defaultValue={initial.command} />
      </label>
    </>
  );
}

function ServiceFields({ kind, initial }: { kind: DescribedKind; initial: EngineFields }): VNode {
  const { engines: words } = useShell().words;
  const example = EXAMPLES[kind];
  return (
    <>
      <label class="field wide">
        {words.address}
        <input name="url" required={kind === 'openai'} placeholder={example.url} defaultValue={initial.url} />
      </label>
      <label class="field">
        {words.key}
        <input name="key" type="password" autocomplete="off" placeholder={initial.keyInKeychain ? words.keyKept : ''} />
      </label>
      <label class="field">
        {words.keyEnv}
        <input name="keyEnv" placeholder={example.keyEnv} defaultValue={initial.keyEnv} />
      </label>
    </>
  );
}

function Limits({ initial }: { initial: EngineFields }): VNode {
  const { engines: words } = useShell().words;
  return (
    <details class="wide limits">
      <summary>{words.limits}</summary>
      <div>
        {LIMIT_NAMES.map((name) => (
          <label class="field" key={name}>
            {words.limitNames[name]}
            <input
              name={name}
              type="number"
              min={ENGINE_LIMITS[name][0]}
              max={ENGINE_LIMITS[name][1]}
              placeholder={words.usual}
              defaultValue={initial[name]}
              // A field in a closed section could not show why it is refused.
              onInvalid={(event) => event.currentTarget.closest('details')?.setAttribute('open', '')}
            />
          </label>
        ))}
      </div>
    </details>
  );
}

interface Props {
  /** What the fields hold at first. */
  initial?: EngineFields;
  /** `initial` is a stored engine, which keeps its name. */
  isEditing?: boolean;
  onClose(): void;
}

export function EngineForm({ initial = {}, isEditing = false, onClose }: Props): VNode {
  const {
    state: { settings },
    words: { engines: words, common },
  } = useShell();
  const [kind, setKind] = useState(initial.kind ?? 'openai');
  const [name, setName] = useState(initial.name ?? '');
  const [failure, setFailure] = useState<Failure>();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('.field > :read-write')?.focus(), []);
  const example = EXAMPLES[kind];
  const wouldReplace = !isEditing && Object.hasOwn(settings.engines, name.trim());
  // An agent CLI has an address or a key only where the command line gave it one, which editing must not drop.
  const hasService = kind !== 'cli' || (initial.kind === 'cli' && (initial.url || initial.keyEnv));

  function save(): void {
    if (!form.current) return;
    call('addEngine', draftIn(form.current, kind)).then(onClose, (error: unknown) => setFailure(toFailure(error)));
  }

  return (
    <Confirmed question={words.replaceQuestion(name.trim())} action={words.replace} onConfirm={save}>
      {(ask) => (
        <form
          ref={form}
          class="engine-form"
          aria-label={isEditing ? words.editTitle(name) : words.add}
          onSubmit={(event) => {
            event.preventDefault();
            if (wouldReplace) ask();
            else save();
          }}
        >
          <div class="wide">
            <Segmented label={words.kind} choices={words.kinds} value={kind} onChange={(chosen) => setKind(chosen)} />
          </div>
          <label class="field">
            {words.name}
            <input
              name="name"
              required
              readOnly={isEditing}
              placeholder={example.name}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <label class="field">
            {words.model}
            <input name="model" required placeholder={example.model} defaultValue={initial.model} />
          </label>
          {kind === 'cli' && <AgentFields initial={initial} />}
          {hasService && <ServiceFields kind={kind} initial={initial} />}
          <Limits initial={initial} />
          {failure && (
            <div class="wide" role="alert">
              <Problem failure={failure} />
            </div>
          )}
          <div class="buttons wide">
            <button type="button" class="button" onClick={onClose}>
              {common.cancel}
            </button>
            <button class="button primary">{isEditing ? words.saveChanges : words.save}</button>
          </div>
        </form>
      )}
    </Confirmed>
  );
}
