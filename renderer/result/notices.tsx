import type { ComponentChildren, VNode } from 'preact';
import { explain } from '../../main/protocol/messages/messages.ts';
import type { Overview } from '../../main/protocol/result-view.ts';
import { wasCancelled } from '../../main/protocol/result.ts';
import { Icon } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';

/** Why a reading is not whole, with the button that mends it, and its warnings folded into one line. */
export function Notices({ result, children }: { result: Overview; children: ComponentChildren }): VNode {
  const { state, words } = useShell();
  const { error, status, notices } = result;
  return (
    <>
      {error && (
        <Problem failure={error} tone={status === 'failed' && !wasCancelled(result) ? 'fault' : 'caution'}>
          {children}
        </Problem>
      )}
      {notices.length > 0 && (
        <details class="notices">
          <summary>
            <Icon name="alert" />
            <strong>{words.result.notices}</strong>
            <span class="first-notice">{explain(notices[0], state.language).message}</span>
            {notices.length > 1 && <span class="more-notices">{words.reading.moreNotices(notices.length - 1)}</span>}
            <Icon name="down" />
          </summary>
          <div role="group" aria-label={words.result.notices} tabIndex={0}>
            {notices.map((notice, index) => (
              <Problem key={index} failure={notice} tone="caution" />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
