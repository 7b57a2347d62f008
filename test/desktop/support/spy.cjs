// Loaded before the app. It records what the app hands to the real tray and notifications, which have no getters.
const { basename } = require('node:path');
const { Notification, Tray } = require('electron');

const spy = { notifications: [] };
globalThis.spy = spy;

function after(prototype, method, record) {
  const original = prototype[method];
  prototype[method] = function recorded(...args) {
    const value = original.apply(this, args);
    record(this, ...args);
    return value;
  };
}

after(Notification.prototype, 'show', ({ title, body }) => spy.notifications.push(`${title}\n${body}`));
after(Tray.prototype, 'setImage', (_tray, path) => (spy.icon = basename(path, '.png')));
after(Tray.prototype, 'setContextMenu', (_tray, menu) => (spy.menu = menu));
