import { Notification, type Tray } from 'electron';
import type { Route } from '../protocol/ipc-state.ts';

export interface Announcement {
  title: string;
  body: string;
  /** Where a click leads. */
  view?: Route;
}

/** Linux notification servers read the body as markup. */
function asText(body: string): string {
  return process.platform === 'linux'
    ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    : body;
}

/** Shows one notification at a time. They never hold read text, because desktops keep them. */
export class Notifier {
  /** For the tray, since some desktops show no notifications. */
  latest?: Announcement;
  #shown?: Notification;
  #balloons?: Tray;
  readonly #onClick: (view: Route) => void;
  readonly #onChange: () => void;

  constructor(onClick: (view: Route) => void, onChange: () => void) {
    this.#onClick = onClick;
    this.#onChange = onChange;
  }

  /** Shows them as balloons of this icon instead, which only Windows has. */
  useBalloons(tray: Tray): void {
    this.#balloons = tray.on('balloon-click', () => this.#onClick(this.latest?.view ?? { name: 'home' }));
  }

  announce(announcement: Announcement): void {
    const { title, body, view = { name: 'home' } } = announcement;
    this.latest = announcement;
    this.#onChange();
    if (this.#balloons) return this.#balloons.displayBalloon({ title, content: body, noSound: true });
    if (!Notification.isSupported()) return;
    this.#shown?.close();
    this.#shown = new Notification({ title, body: asText(body), silent: true });
    this.#shown.on('click', () => this.#onClick(view)).show();
  }
}
