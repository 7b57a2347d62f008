import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Failure, toFailure } from '../../main/protocol/errors.ts';
import { isAllowed, needsPermission, whyRemote } from '../../main/protocol/locality.ts';
import { BUILTIN_ENGINE, engineIdentity, type EngineSettings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { Icon, IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { EngineForm } from './engine-form.tsx';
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
    words: { engines: words },
    report,
  } = useShell();
  const [test, setTest] = useState<'running' | 'passed' | Failure>();
  const failure = typeof test === 'object' ? test : undefined;
  // A local server may say only when asked that it forwards the model to a cloud.
  const isRemote = whyRemote(engine) !== undefined || isAllowed(engine) || failure?.code === 'engine_not_allowed';

  async function testSight(): Promise<void> {
    setTest('running');
    setTest((await call('testEngine', name).catch(toFailure)) ?? 'passed');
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
        hint={`${engine.model} · ${engine.url ?? engine.client ?? words.kinds[engine.kind]}`}
      >
        <button class="button" disabled={test === 'running' || needsPermission(engine)} onClick={testSight}>
          {test === 'running' ? words.testing : words.test}
        </button>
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
        {test === 'passed' && (
          <p class="local">
            <Icon name="check" />
            {words.sees}
          </p>
        )}
        {failure && <Problem failure={failure} />}
      </div>
    </div>
  );
}

export function Engines(): VNode {
  const {
    state: { settings },
    words: { engines: words, common },
    change,
  } = useShell();
  const [isAdding, setAdding] = useState(false);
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
        {!isAdding && (
          <button class="button" onClick={() => setAdding(true)}>
            <Icon name="plus" />
            {words.add}
          </button>
        )}
      </Row>
      {isAdding && <EngineForm onClose={() => setAdding(false)} />}
      {engines.map(([name, engine]) => (
        <Engine key={name + engineIdentity(engine)} name={name} engine={engine} />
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
            choices={choices}
            value={settings.ocrEngine}
            onChange={(ocrEngine) => change({ ocrEngine })}
          />
        </>
      )}
    </Group>
  );
}
