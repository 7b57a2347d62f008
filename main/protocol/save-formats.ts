/** What a result can be saved as, by the file's extension. `writers/files.ts` has the writers. */
export const SAVE_FORMATS = ['txt', 'md', 'json', 'csv', 'xlsx', 'pdf'] as const;
export type SaveFormat = (typeof SAVE_FORMATS)[number];

/** These are written from the page model, which only the bridge has. The others are in the result as they are. */
export const MODEL_FORMATS = ['md', 'csv', 'xlsx', 'pdf'] as const satisfies SaveFormat[];
export type ModelFormat = (typeof MODEL_FORMATS)[number];
