/** Where `npm run test-models` puts the real models, and the server that runs two of them. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { ROOT } from '../../support/needs.js';

const CACHE = join(ROOT, '.cache', 'test-models');

export const REAL = {
  seeing: join(CACHE, 'seeing'),
  blind: join(CACHE, 'blind'),
  seeingGguf: { language: join(CACHE, 'seeing.gguf'), projector: join(CACHE, 'projector.gguf') },
  blindGguf: { language: join(CACHE, 'blind.gguf') },
  llamaCpp: join(CACHE, 'llama.cpp'),
  /** Written last. */
  ready: join(CACHE, 'ready'),
};

export function needRealModels(context) {
  if (!existsSync(REAL.ready)) context.skip('needs `npm run test-models`');
}

const HOUSE = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#4a9be8"/><stop offset="1" stop-color="#cfe9ff"/></linearGradient>
  <path d="M0 0h640v480H0Z" fill="url(#sky)"/><path d="M0 360q320-50 640 0v120H0Z" fill="#4a9a3a"/>
  <circle cx="550" cy="80" r="45" fill="#fd3"/><path d="M180 220h240v180H180Z" fill="#f1dcb0"/>
  <path d="M150 225 300 100l150 125Z" fill="#b32d22"/><path d="M275 300h55v100h-55Z" fill="#6b4222"/>
  <path d="M200 255h52v52h-52ZM350 255h52v52h-52Z" fill="#9cd" stroke="#6b4222" stroke-width="6"/>
</svg>`;

/** A house on a meadow, with no text. */
export const housePhoto = () => sharp(Buffer.from(HOUSE)).blur(1.2).jpeg().toBuffer();
