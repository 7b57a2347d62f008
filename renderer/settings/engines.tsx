import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isAllowed, needsPermission, whyRemote } from '../../main/protocol/locality.ts';
import { BUILTIN_ENGINE, engineIdentity, type EngineSettings, isLocalModel } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { Elapsed } from '../controls/elapsed.tsx';
import { Icon, IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { FoundServers, HostedServices } from './engine-choices.tsx';
import { type EngineFields, EngineForm } from './engine-form.tsx';
import { LocalModel } from './local-model.tsx';
import { Group, Row, SelectRow, SwitchRow } from './rows.tsx';

function PlaceBadge({ isRemote }: { isRemote: boolean }): VNode {
  const { common } = useShell().words;
  return (
    <span class={isRemote ? 'badge remote' : 'badge local'}>
      <Icon name={isRemote ? 'cloud' : 'shield'} />
      {isRemote ? common.remote : common.local}
    </span>
  );
}

function Engine({ name, engine }: { name: string; engine: EngineSettings }): VNode {
  const {
    state: { engineTests, jobs },
    words: { engines: words, common, vision },
    report,
  } = useShell();
  const { kind } = engine;
  const [isEditing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const test = engineTests.find((each) => each.name === name && each.identity === engineIdentity(engine));
  const running = jobs.find(({ id }) => id === test?.jobId);
  const failure = typeof test?.outcome === 'object' ? test.outcome : undefined;
  // A local server may say only when asked that it forwards the model to a cloud.
  const isRemote = whyRemote(engine) !== undefined || isAllowed(engine) || failure?.code === 'engine_not_allowed';

  function stopEditing(): void {
    setEditing(false);
    editButton.current?.focus();
  }

  return (
    <div class="engine" role="group" aria-label={name}>
      <Row
        title={
          <>
            {name}
            <PlaceBadge isRemote={isRemote} />
          </>
        }
        hint={`${engine.model} · ${engine.url ?? engine.client ?? (kind === 'local' ? vision.local : words.kinds[kind])}`}
      >
        <button
          class="button"
          disabled={needsPermission(engine)}
          // The second click of a double click would cancel what the first began.
          onClick={({ detail }) =>
            detail < 2 && report(running ? call('cancelJob', running.id) : call('testEngine', name))
          }
        >
          {running ? common.cancel : words.test}
        </button>
        {kind !== 'local' && (
          <button ref={editButton} class="button" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
            {words.edit}
          </button>
        )}
        <Confirmed
          question={words.removeQuestion(name)}
          action={words.remove}
          onConfirm={() => report(call('removeEngine', name))}
        >
          {(ask) => <IconButton icon="trash" label={words.remove} onClick={ask} />}
        </Confirmed>
      </Row>
      {isRemote && (
        <SwitchRow
          title={words.allow}
          checked={isAllowed(engine)}
          onChange={(allowed) => report(call('allowEngine', { name, allowed }))}
        />
      )}
      <div class="verdict" role="status">
        {running && (
          <p class="quiet">
            {words.testing} <Elapsed since={running.startedAt} />
          </p>
        )}
        {test?.outcome === 'passed' && (
          <p class="local">
            <Icon name="check" />
            {words.sees}
          </p>
        )}
        {failure && <Problem failure={failure} />}
      </div>
      {isEditing && kind !== 'local' && (
        <EngineForm initial={{ ...engine, kind, name }} isEditing onClose={stopEditing} />
      )}
    </div>
  );
}

export function Engines(): VNode {
  const {
    state: { settings },
    words: { engines: words, common },
    change,
  } = useShell();
  const [draft, setDraft] = useState<EngineFields>();
  const engines = Object.entries(settings.engines);
  const choices = [
    { value: BUILTIN_ENGINE, label: common.builtIn },
    ...engines.map(([name, engine]) => ({ value: name, label: name, disabled: needsPermission(engine) })),
  ];
  return (
    <Group title={words.title}>
      <Row
        title={
          <>
            {common.builtIn}
            <PlaceBadge isRemote={false} />
          </>
        }
        hint={words.builtInHint}
      >
        {!draft && (
          <button class="button" onClick={() => setDraft({})}>
            <Icon name="plus" />
            {words.add}
          </button>
        )}
      </Row>
      <LocalModel />
      <FoundServers onChoose={setDraft} />
      <HostedServices onChoose={setDraft} />
      {draft && <EngineForm key={JSON.stringify(draft)} initial={draft} onClose={() => setDraft(undefined)} />}
      {engines.map(([name, engine]) => (
        <Engine key={name} name={name} engine={engine} />
      ))}
      {engines.length > 0 && (
        <>
          <SelectRow
            title={words.use}
            choices={choices}
            value={settings.engine}
            onChange={(engine) => change({ engine })}
          />
          <SelectRow
            title={words.useForOcr}
            choices={choices.filter(({ value }) => !isLocalModel(settings, value))}
            value={settings.ocrEngine}
            onChange={(ocrEngine) => change({ ocrEngine })}
          />
        </>
      )}
    </Group>
  );
}
