/** Serves the window its own files and previews. It can load nothing else. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { protocol, type Session, session } from 'electron';
import { INSTALL_ROOT, resourcePath } from '../../protocol/install.ts';
import { LONGEST_PREVIEW_SIDE, WINDOW_ORIGIN } from '../../protocol/ipc.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { fetchPreview } from '../../supervisor/previews.ts';

const SCHEME = new URL(WINDOW_ORIGIN).protocol.slice(0, -1);
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

type Page = [path: string | undefined, mediaType: string];

const built = (name: string): string => join(INSTALL_ROOT, 'dist', 'renderer', name);
const PAGES: Record<string, Page> = {
  '/': [built('index.html'), 'text/html; charset=utf-8'],
  '/window.js': [built('window.js'), 'text/javascript; charset=utf-8'],
  '/window.css': [built('window.css'), 'text/css; charset=utf-8'],
  '/overlay.html': [built('capture/overlay.html'), 'text/html; charset=utf-8'],
  '/overlay.js': [built('capture/overlay.js'), 'text/javascript; charset=utf-8'],
  '/overlay.css': [built('capture/overlay.css'), 'text/css; charset=utf-8'],
  '/icon.svg': [resourcePath('icons', 'icon.svg'), 'image/svg+xml'],
  '/sample.png': [resourcePath('sample.png'), 'image/png'],
};

/** Must be called before the app is ready. */
export function registerWindowScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

async function findPage(connection: Connection, { pathname, searchParams }: URL): Promise<Page | undefined> {
  if (pathname !== '/preview') return PAGES[pathname];
  const [page, maxSide] = ['page', 'side'].map((name) => Number(searchParams.get(name)));
  if (![page, maxSide].every((number) => Number.isInteger(number) && number > 0) || maxSide > LONGEST_PREVIEW_SIDE)
    return undefined;
  return [await fetchPreview(connection, searchParams.get('id') ?? '', { page, maxSide }), 'image/png'];
}

export function windowSession(connection: Connection): Session {
  // Without the prefix `persist:`, a partition leaves nothing on the disk.
  const own = session.fromPartition('window');
  own.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  own.protocol.handle(SCHEME, async (request) => {
    const [path, mediaType = ''] = (await findPage(connection, new URL(request.url)).catch(() => undefined)) ?? [];
    if (!path) return new Response('', { status: 404 });
    return new Response(await readFile(path), {
      headers: { 'content-type': mediaType, 'content-security-policy': POLICY },
    });
  });
  return own;
}
