import type { ComponentChildren, VNode } from 'preact';
import type { Notice } from '../../main/page/notice.ts';
import { explain } from '../../main/protocol/messages/messages.ts';
import { formatPages } from '../../main/protocol/page-ranges.ts';
import { useShell } from '../shell.ts';
import { Icon } from './icon.tsx';

/** Messages mark commands with backticks. */
function withCode(text: string): ComponentChildren {
  return text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

/** A failure or a notice: its cause, what to do, and any button that does it. */
export function Problem({
  failure,
  tone = 'fault',
  children,
}: {
  failure: Notice;
  tone?: 'fault' | 'caution';
  children?: ComponentChildren;
}): VNode {
  const { state, words } = useShell();
  const { message, fix, detail } = explain(failure, state.language);
  const place = failure.pages?.length ? `${words.result.onPages(formatPages(failure.pages))} · ` : '';
  return (
    <div class={`problem ${tone}`}>
      <Icon name="alert" />
      <p>
        <strong>
          {place}
          {withCode(message)}
        </strong>{' '}
        {withCode(fix)}
        {detail && <small lang="en">{detail}</small>}
      </p>
      {children}
    </div>
  );
}

/** A failure that leaves nothing else to show. */
export function ProblemCard({
  failure,
  isFault = true,
  children,
}: {
  failure: Notice;
  isFault?: boolean;
  children?: ComponentChildren;
}): VNode {
  const { message, fix, detail } = explain(failure, useShell().state.language);
  return (
    <div class="centred">
      <section class={isFault ? 'card outcome fault' : 'card outcome'}>
        <span class="emblem">
          <Icon name={isFault ? 'alert' : 'close'} />
        </span>
        <h2>{withCode(message)}</h2>
        <p class="quiet">{withCode(fix)}</p>
        {children}
        {detail && (
          <p class="hint" lang="en">
            {detail}
          </p>
        )}
      </section>
    </div>
  );
}
