import type { VNode } from 'preact';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { CommandToBind } from '../controls/keys.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { useShell } from '../shell.ts';
import { Agents } from './agents.tsx';
import { CaptureRows } from './capture-rows.tsx';
import { Engines } from './engines.tsx';
import { HotkeyRow } from './hotkey-row.tsx';
import { Group, Row, SelectRow, SwitchRow } from './rows.tsx';

const HISTORY_DAYS = [1, 7, 30, 90, 365];

function ClipboardSettings(): VNode {
  const {
    state: { settings },
    words: { settings: words, modes, modeHints, depths, depthHints, home },
    change,
  } = useShell();
  return (
    <Group title={words.clipboard}>
      <HotkeyRow name="hotkey" title={words.hotkey} hint={words.hotkeyHint} />
      <CommandToBind />
      <CaptureRows />
      <Row title={home.depth} hint={depthHints[settings.depth]}>
        <Segmented label={home.depth} choices={depths} value={settings.depth} onChange={(depth) => change({ depth })} />
      </Row>
      <Row title={words.mode} hint={modeHints[settings.mode]}>
        <Segmented label={words.mode} choices={modes} value={settings.mode} onChange={(mode) => change({ mode })} />
      </Row>
      <SwitchRow
        title={words.replace}
        checked={settings.automaticReplacesClipboard}
        onChange={(on) => change({ automaticReplacesClipboard: on })}
      />
      <Row title={words.format} hint={words.formatHint}>
        <Segmented
          label={words.format}
          choices={words.formats}
          value={settings.clipboardFormat}
          onChange={(format) => change({ clipboardFormat: format })}
        />
      </Row>
    </Group>
  );
}

function GeneralSettings(): VNode {
  const {
    state: { settings },
    words: { settings: words },
    change,
    report,
  } = useShell();
  // The command line can set any number of days.
  const days = [...new Set([...HISTORY_DAYS, settings.historyDays])].sort((a, b) => a - b);
  const languages = { 'auto': words.system, 'en': 'English', 'zh-CN': '简体中文' };
  return (
    <Group title={words.general}>
      <SelectRow
        title={words.keep}
        choices={days.map((number) => ({ value: String(number), label: words.days(number) }))}
        value={String(settings.historyDays)}
        onChange={(value) => change({ historyDays: Number(value) })}
      />
      <Row title={words.clear} hint={words.clearHint}>
        <Confirmed
          question={words.clearQuestion}
          action={words.clearAll}
          onConfirm={() => report(call('clearHistory'), words.cleared)}
        >
          {(ask) => (
            <button class="button" onClick={ask}>
              {words.clearAll}…
            </button>
          )}
        </Confirmed>
      </Row>
      <SwitchRow
        title={words.login}
        checked={settings.launchAtLogin}
        onChange={(launchAtLogin) => change({ launchAtLogin })}
      />
      <Row title={words.language}>
        <Segmented
          label={words.language}
          choices={languages}
          value={settings.language}
          onChange={(language) => change({ language })}
        />
      </Row>
      <Row title={words.theme}>
        <Segmented
          label={words.theme}
          choices={{ auto: words.system, ...words.themes }}
          value={settings.theme}
          onChange={(theme) => change({ theme })}
        />
      </Row>
    </Group>
  );
}

export function SettingsView(): VNode {
  const {
    words: { common },
    report,
  } = useShell();
  return (
    <div class="scroller">
      <div class="settings">
        <h1>{common.settings}</h1>
        <ClipboardSettings />
        <Engines />
        <Agents />
        <GeneralSettings />
        <div class="buttons">
          <button class="button" onClick={() => report(call('openResultsFolder'))}>
            {common.resultsFolder}
          </button>
          <button class="button" onClick={() => report(call('quit'))}>
            {common.quit}
          </button>
        </div>
      </div>
    </div>
  );
}
