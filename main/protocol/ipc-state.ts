/** What the app tells its window. */
import type { Failure } from './errors.ts';
import type { Language } from './messages/messages.ts';
import type { PageResult } from './page-result.ts';
import type { Progress, Result, Status } from './result.ts';
import type { Settings } from './settings.ts';

export interface BridgeState {
  phase: 'starting' | 'up' | 'down' | 'stopped';
  failure?: Failure;
}

/** A request that is not finished. */
export interface JobStatus {
  id: string;
  name: string;
  progress?: Pick<Progress, 'pagesDone' | 'pagesTotal' | 'secondsLeft' | 'waitingFor'>;
  cancelled: boolean;
  /** In milliseconds since 1970. */
  startedAt: number;
}

/** The latest sight test of an engine. It has no outcome while its job runs, or if that was cancelled. */
export interface EngineTest {
  name: string;
  /** The `engineIdentity` that was tested. */
  identity: string;
  jobId: string;
  outcome?: 'passed' | Failure;
}

/** A local vision model that the window offers. */
export interface VisionOffer {
  name: string;
  title: string;
  licence: string;
  bytes: number;
  /** Some or all of it is on the disk. */
  takesSpace: boolean;
  /** Present while it is being fetched. */
  percent?: number;
  failure?: Failure;
}

/** A model server that answered on this machine. `sees` is the server's own claim. */
export interface LocalServer {
  product: string;
  url: string;
  models: { name: string; sees?: boolean }[];
}

export interface AppState {
  settings: Settings;
  /** Why the settings file cannot be used; the defaults hold meanwhile. */
  settingsProblem?: Failure;
  /** Why the hotkey in the settings does not work. */
  hotkeyProblem?: Failure;
  captureHotkeyProblem?: Failure;
  /** Why the last capture got no picture of the screen. */
  screenProblem?: Failure;
  /** Wayland desktops may refuse the hotkey without telling the app. */
  hotkeyMayBeIgnored: boolean;
  bridge: BridgeState;
  jobs: JobStatus[];
  engineTests: EngineTest[];
  /** The usual one, then the small one. */
  visionOffers: VisionOffer[];
  language: Language;
  platform: string;
  canRestoreImage: boolean;
  canCaptureAgain: boolean;
}

export type PageShape = Pick<PageResult, 'number' | 'width' | 'height'>;

export interface ReadingSummary extends Pick<
  Result,
  'id' | 'kind' | 'depth' | 'region' | 'pageRange' | 'focus' | 'finishedAt'
> {
  status: Status | 'cancelled';
}

/** What belongs to a source, and not to one reading of it. */
export interface EntryLabel {
  /** Stays the same as readings are added. */
  key: string;
  /** The user's, else the file's name, else what the picture shows. */
  title: string;
  pinned: boolean;
}

/** A source, shown by one of its readings. */
export interface HistoryEntry extends ReadingSummary, EntryLabel, Pick<Result, 'error'> {
  readingIds: string[];
  excerpt: string;
  /** The words of the search that its text has. */
  found?: string;
  /** The page to show as its thumbnail, where there is a source. */
  firstPage?: PageShape;
}

export interface AgentsState {
  clients: { name: string; title: string; state: 'absent' | 'installed' | 'stale' }[];
  /** Absent in a checkout, where npm provides the command. */
  command?: { path: string; installed: boolean; onPath: boolean };
}

export type Route = { name: 'home' } | { name: 'settings' } | { name: 'result'; id: string; search?: string };

export type Activity = 'idle' | 'working' | 'paused' | 'down';

export function activityOf({ bridge, jobs, settings }: AppState): Activity {
  if (bridge.phase === 'down' || bridge.phase === 'stopped') return 'down';
  if (jobs.length > 0) return 'working';
  return settings.mode === 'paused' ? 'paused' : 'idle';
}
