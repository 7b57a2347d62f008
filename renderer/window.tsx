import { render } from 'preact';
import type { View } from '../main/protocol/ipc-state.ts';
import { App } from './app.tsx';

const view = JSON.parse(new URLSearchParams(location.search).get('view') ?? '{"name":"home"}') as View;
render(<App firstView={view} />, document.body);
