/** The clipboard of macOS and Windows. */
import type { SystemClipboard } from './system-clipboard.ts';

export async function openNativeClipboard(): Promise<SystemClipboard & { writeText(text: string): void }> {
  const { ClipboardListener, ClipboardManager } = await import('@teddyzhu/clipboard');
  const manager = new ClipboardManager();
  return {
    offer: async () => ({
      formats: manager.getAvailableFormats(),
      hasText: manager.hasFormat('text'),
      hasImage: manager.hasFormat('image'),
      hasFiles: manager.hasFormat('files'),
    }),
    read: async (format) => manager.getBuffer(format),
    // Decoding a photograph takes seconds, so it must stay off the main thread.
    readImage: async () => ({ bytes: (await manager.getImageDataAsync()).data, mediaType: 'image/png' }),
    readFiles: async () => manager.getFiles(),
    writeImage: async ({ bytes }) => manager.setImageRaw(Buffer.from(bytes)),
    writeText: (text) => manager.setText(text),
    watch: (onCopy) => {
      const listener = new ClipboardListener();
      // The library hands over the content, which may be a password: it goes no further.
      listener.watch(() => onCopy());
      return () => listener.stop();
    },
    close: () => {},
  };
}
