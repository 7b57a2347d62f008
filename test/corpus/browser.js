import { chromium } from 'playwright-core';
import { findProgram } from '../support/needs.js';

/** The Chromium on PATH, kept off the network. */
export function launchChromium(env = process.env) {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('Rendering needs chromium on PATH.');
  return chromium.launch({ executablePath, env, args: ['--disable-gpu', '--disable-quic'] });
}
