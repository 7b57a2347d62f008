import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ENGINE_PRESETS } from '../../main/protocol/engine-presets.ts';
import type { LocalServer } from '../../main/protocol/ipc-state.ts';
import { call } from '../api.ts';
import { useShell } from '../shell.ts';
import type { EngineFields } from './engine-form.tsx';
import { Row, SelectRow } from './rows.tsx';

interface Props {
  /** Fills the form for a new engine. */
  onChoose(fields: EngineFields): void;
}

export function FoundServers({ onChoose }: Props): VNode {
  const {
    words: { vision: words },
    report,
  } = useShell();
  const [servers, setServers] = useState<LocalServer[]>();
  const found = servers?.flatMap(({ product, url, models }) => models.map((model) => ({ ...model, product, url })));
  return (
    <div role="group" aria-label={words.servers}>
      <Row title={words.servers} hint={words.serversHint}>
        <button class="button" onClick={() => report(call('findServers').then(setServers))}>
          {words.find}
        </button>
      </Row>
      <div class="verdict" role="status">
        {found?.length === 0 && <p class="quiet">{words.noServers}</p>}
      </div>
      {found?.map(({ product, url, name: model, sees }) => (
        <Row
          key={url + model}
          title={model}
          hint={[product, url, sees !== undefined && (sees ? words.sees : words.textOnly)].filter(Boolean).join(' · ')}
        >
          <button
            class="button"
            aria-label={`${words.choose} ${model}`}
            onClick={() => onChoose({ name: product.toLowerCase().replaceAll(' ', '-'), kind: 'openai', url, model })}
          >
            {words.choose}
          </button>
        </Row>
      ))}
    </div>
  );
}

export function HostedServices({ onChoose }: Props): VNode {
  const { vision: words } = useShell().words;
  const presets = Object.entries(ENGINE_PRESETS).map(([value, { title }]) => ({ value, label: title }));
  return (
    <SelectRow
      title={words.service}
      choices={[{ value: '', label: words.chooseService, disabled: true }, ...presets]}
      value=""
      onChange={(name) => onChoose({ ...ENGINE_PRESETS[name], name })}
    />
  );
}
