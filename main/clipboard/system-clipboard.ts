/** What a copy offers, known without reading any of it. */
export interface Offer {
  /** The system's own names. */
  formats: string[];
  hasText: boolean;
  hasImage: boolean;
  hasFiles: boolean;
}

export interface CopiedImage {
  bytes: Uint8Array;
  mediaType: string;
  /** On Windows, the bitmap that came with a PNG. It is put back too, as many programs paste nothing else. */
  dib?: Uint8Array;
}

/** The one adapter between Sightbridge and a desktop's clipboard. */
export interface SystemClipboard {
  offer(): Promise<Offer>;
  read(format: string): Promise<Uint8Array | undefined>;
  readImage(offer: Offer): Promise<CopiedImage | undefined>;
  /** Paths or URLs, as the system gives them. */
  readFiles(): Promise<string[]>;
  writeImage(image: CopiedImage): Promise<void>;
  writeText(text: string): Promise<void>;
  /** Calls back after each copy, with nothing of its content. Gives the function that stops it. */
  watch(onCopy: () => void): () => void;
  close(): void;
}

/** Enough to read the copy that is there now. */
export type ClipboardContents = Pick<SystemClipboard, 'offer' | 'readImage' | 'readFiles'>;
