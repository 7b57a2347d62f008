import { render } from 'preact';
import type { Route } from '../main/protocol/ipc-state.ts';
import { App } from './app.tsx';

const view = JSON.parse(new URLSearchParams(location.search).get('view') ?? '{"name":"home"}') as Route;
render(<App firstView={view} />, document.body);
