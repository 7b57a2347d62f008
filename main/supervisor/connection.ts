import { type Home, openHome } from '../exchange/home.ts';
import { type Runtime, THIS_RUNTIME } from '../protocol/install.ts';

/** A home, and the runtime that starts its bridge. */
export interface Connection {
  home: Home;
  runtime: Runtime;
}

export function connect(runtime: Runtime = THIS_RUNTIME): Connection {
  return { home: openHome(), runtime };
}
