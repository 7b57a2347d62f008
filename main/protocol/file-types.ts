/** For choosing among files by name. The bridge itself goes by content. */
export const READABLE_EXTENSIONS = [
  'png',
  'jpg',
  'jpeg',
  'jfif',
  'webp',
  'gif',
  'bmp',
  'tif',
  'tiff',
  'avif',
  'heic',
  'heif',
  'pdf',
  'ipynb',
];
