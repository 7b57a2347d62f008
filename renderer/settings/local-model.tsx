import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { VisionOffer } from '../../main/protocol/ipc-state.ts';
import { localEngineName } from '../../main/protocol/locality.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { Row } from './rows.tsx';

const sizeOf = (bytes: number): string =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

interface OfferProps {
  offer: VisionOffer;
  title: string;
  hint: string;
  mirror: string;
  withFolder: boolean;
}

function Offer({ offer, title, hint, mirror, withFolder }: OfferProps): VNode {
  const {
    state,
    words: { vision: words, common },
    report,
  } = useShell();
  const { name, percent, failure, takesSpace } = offer;
  const isAdded = takesSpace && Object.hasOwn(state.settings.engines, localEngineName(name));
  const isOffered = percent === undefined && !isAdded;
  const add = (fromFolder: boolean): void =>
    report(call('addVisionModel', { name, fromFolder, mirror: mirror.trim() }));
  return (
    <div role="group" aria-label={title}>
      <Row title={title} hint={`${offer.title} · ${sizeOf(offer.bytes)} · ${offer.licence} · ${hint}`}>
        {percent !== undefined && (
          <button class="button" onClick={() => report(call('cancelVisionModel', name))}>
            {common.cancel}
          </button>
        )}
        {isOffered && withFolder && (
          <button class="button" onClick={() => add(true)}>
            {words.fromFolder}
          </button>
        )}
        {isOffered && (
          <button class="button" onClick={() => add(false)}>
            {words.download}
          </button>
        )}
        {percent === undefined && takesSpace && (
          <Confirmed
            question={words.deleteQuestion(offer.title)}
            action={words.deleteFiles}
            onConfirm={() => report(call('removeVisionModel', name))}
          >
            {(ask) => <IconButton icon="trash" label={words.deleteFiles} onClick={ask} />}
          </Confirmed>
        )}
      </Row>
      <div class="verdict">
        {percent !== undefined && (
          <label class="job-progress">
            {words.downloading(percent)}
            <progress max={100} value={percent} />
          </label>
        )}
        {failure && (
          <div role="alert">
            <Problem failure={failure} />
          </div>
        )}
      </div>
    </div>
  );
}

/** One button for the usual model. The rest is for a blocked hub or a small computer. */
export function LocalModel(): VNode {
  const {
    state: {
      visionOffers: [usual, small],
    },
    words: { vision: words },
  } = useShell();
  const [mirror, setMirror] = useState('');
  const [isOpen, setOpen] = useState(small.takesSpace);
  return (
    <div>
      <Offer offer={usual} title={words.model} hint={words.modelHint} mirror={mirror} withFolder={isOpen} />
      <details class="other-ways" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{words.otherWays}</summary>
        <label class="field">
          {words.mirror}
          <input placeholder="https://" value={mirror} onInput={(event) => setMirror(event.currentTarget.value)} />
        </label>
        <Offer offer={small} title={words.small} hint={words.smallHint} mirror={mirror} withFolder />
      </details>
    </div>
  );
}
