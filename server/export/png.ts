import type { Content } from './content';

/** A chart that the panel drew. Nothing marks a picture as ours, so none is replaced unasked. */
export function pngContent(base64: string): Content {
  return { pieces: () => [Buffer.from(base64, 'base64')], resembles: () => false };
}
