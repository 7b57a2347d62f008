/** Raw 8-bit pixels, row by row: grey, RGB, or RGB with straight alpha. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  channels: 1 | 3 | 4;
}

/** The colour of the pixel with this index, as 0xrrggbb. */
export function colourAt({ data, channels }: Pixels, index: number): number {
  const at = index * channels;
  return channels === 1 ? data[at] * 0x010101 : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
}

/** A picture as a model is sent it. */
export interface EncodedPicture {
  mediaType: 'image/png' | 'image/jpeg';
  base64: string;
  width: number;
  height: number;
}
