import type { MenuItemConstructorOptions as Item } from 'electron';
import { hotkeyText } from '../../protocol/hotkey-text.ts';
import { activityOf, type AppState, type HistoryEntry, type Route } from '../../protocol/ipc-state.ts';
import { needsPermission, whyRemote } from '../../protocol/locality.ts';
import { explain, MESSAGES, type Messages } from '../../protocol/messages/messages.ts';
import { DEPTHS } from '../../protocol/request.ts';
import { BUILTIN_ENGINE, type Settings, WATCH_MODES } from '../../protocol/settings.ts';
import type { Announcement } from '../notifier.ts';

const LONGEST_LABEL = 56;
const SEPARATOR: Item = { type: 'separator' };

export interface MenuContent {
  state: AppState;
  recent: HistoryEntry[];
  announcement?: Announcement;
}

export interface MenuActions {
  show(view?: Route): void;
  readClipboard(): void;
  capture(again: boolean): void;
  restoreImage(): void;
  change(changes: Partial<Settings>): void;
  copyResult(id: string): void;
  startBridge(): void;
  openResultsFolder(): void;
  quit(): void;
}

/** One short line, in which an ampersand is not taken for a mnemonic. */
function labelFrom(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  const shown = characters.length > LONGEST_LABEL ? [...characters.slice(0, LONGEST_LABEL - 1), '…'] : characters;
  return shown.join('').replaceAll('&', '&&');
}

function statusItems({ state, announcement }: MenuContent, words: Messages, actions: MenuActions): Item[] {
  const activity = activityOf(state);
  const problem = state.settingsProblem ?? state.hotkeyProblem;
  const news = problem
    ? { title: explain(problem, state.language).message, view: { name: 'settings' } as const }
    : announcement;
  return [
    { id: 'status', label: words.activity[activity], enabled: false },
    ...(activity === 'down'
      ? [{ id: 'start-bridge', label: words.common.startBridge, click: () => actions.startBridge() }]
      : []),
    ...(news ? [{ id: 'news', label: labelFrom(news.title), click: () => actions.show(news.view) }] : []),
  ];
}

function engineItems({ engine: chosen, engines }: Settings, words: Messages, actions: MenuActions): Item[] {
  const choice = (engine: string, label: string, enabled: boolean): Item => ({
    id: `engine-${engine}`,
    type: 'radio',
    label,
    enabled,
    checked: engine === chosen,
    click: () => actions.change({ engine }),
  });
  return [
    { label: words.engines.use, enabled: false },
    choice(BUILTIN_ENGINE, words.common.builtIn, true),
    ...Object.entries(engines).map(([name, engine]) => {
      const place = whyRemote(engine) ? words.common.remote : words.common.local;
      const isBarred = needsPermission(engine);
      return choice(name, labelFrom(`${name} (${place}${isBarred ? `, ${words.tray.notAllowed}` : ''})`), !isBarred);
    }),
  ];
}

function recentItem({ id, title, excerpt }: HistoryEntry, words: Messages, actions: MenuActions): Item {
  return {
    label: labelFrom(excerpt || title),
    submenu: [
      { id: `copy-${id}`, label: words.edit.copy, enabled: excerpt !== '', click: () => actions.copyResult(id) },
      { id: `show-${id}`, label: words.tray.show, click: () => actions.show({ name: 'result', id }) },
    ],
  };
}

/** Every action is in the menu, because some Linux trays report no clicks on the icon. */
export function trayMenu(content: MenuContent, actions: MenuActions): Item[] {
  const {
    state: { settings, language, platform, canRestoreImage, canCaptureAgain },
    recent,
  } = content;
  const words = MESSAGES[language];
  return [
    ...statusItems(content, words, actions),
    SEPARATOR,
    { id: 'open', label: words.tray.open, click: () => actions.show() },
    {
      id: 'capture',
      label: words.capture.tray(hotkeyText(settings.captureHotkey, platform)),
      click: () => actions.capture(false),
    },
    { id: 'capture-again', label: words.capture.again, enabled: canCaptureAgain, click: () => actions.capture(true) },
    { id: 'read', label: words.tray.read(hotkeyText(settings.hotkey, platform)), click: () => actions.readClipboard() },
    { id: 'restore', label: words.common.restoreImage, enabled: canRestoreImage, click: () => actions.restoreImage() },
    SEPARATOR,
    ...DEPTHS.map((depth): Item => ({
      id: `depth-${depth}`,
      type: 'radio',
      label: words.depths[depth].toLowerCase() === depth ? words.depths[depth] : `${words.depths[depth]} (${depth})`,
      checked: depth === settings.depth,
      click: () => actions.change({ depth }),
    })),
    SEPARATOR,
    {
      label: words.tray.mode,
      submenu: [
        ...WATCH_MODES.map((mode): Item => ({
          id: `mode-${mode}`,
          type: 'radio',
          label: words.modes[mode],
          checked: mode === settings.mode,
          click: () => actions.change({ mode }),
        })),
        SEPARATOR,
        {
          id: 'replace',
          type: 'checkbox',
          label: words.settings.replace,
          checked: settings.automaticReplacesClipboard,
          click: () => actions.change({ automaticReplacesClipboard: !settings.automaticReplacesClipboard }),
        },
      ],
    },
    { label: words.tray.engine, submenu: engineItems(settings, words, actions) },
    {
      id: 'recent',
      label: words.tray.recent,
      enabled: recent.length > 0,
      submenu: recent.map((entry) => recentItem(entry, words, actions)),
    },
    SEPARATOR,
    { id: 'folder', label: words.common.resultsFolder, click: () => actions.openResultsFolder() },
    { id: 'settings', label: `${words.common.settings}…`, click: () => actions.show({ name: 'settings' }) },
    { id: 'quit', label: words.common.quit, click: () => actions.quit() },
  ];
}
