import { render } from 'preact';
import type { Route } from '../main/protocol/ipc-state.ts';
import { App } from './app.tsx';

const view = JSON.parse(new URLSearchParams(location.search).get('view') ?? '{"name":"home"}') as Route;
render(<App firstView={view} />, document.body);

/** The second click of a double click would start the same thing again, or land on the button that the first brought. */
document.addEventListener(
  'click',
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest('.button, .segmented button')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
