// Starts Chromium on the X display's OpenGL driver, and calls into web/page.js.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const HERE = fileURLToPath(new URL('.', import.meta.url));

const FLAGS = [
  '--use-gl=angle',
  '--use-angle=gl',
  '--ignore-gpu-blocklist',
  '--js-flags=--no-liftoff', // or WebAssembly would still be half optimised after the warm-up
];

// Without these, the browser's clock ticks in tenths of a millisecond.
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/**
 * @typedef {object} Browser
 * @property {string} name
 * @property {(name: string, ...values: unknown[]) => Promise<import('./race.js').Results>} call
 * @property {() => Promise<void>} close
 */

/**
 * @param {string} build The folder that holds frisket-peers.js.
 * @returns {Promise<Browser>}
 */
export async function openBrowser(build) {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    headless: false,
    chromiumSandbox: process.getuid?.() !== 0,
    args: FLAGS,
  });
  const page = await browser.newPage({ viewport: { width: 100, height: 100 } });
  page.on('console', (message) => {
    // Every frame here is waited for, and every peer's context is dropped, on purpose.
    if (!/due to ReadPixels|context.lost/i.test(message.text()))
      console.error(`browser: ${message.text()}`);
  });

  // Requests are answered from the disk, so that no server is needed.
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    const built = pathname.match(/^\/build\/(.*)/);
    const path = built ? join(build, built[1]) : join(HERE, pathname);
    return route.fulfill({ path, headers: ISOLATION });
  });
  await page.goto('http://localhost/web/index.html');

  /** @type {(name: string, ...values: unknown[]) => Promise<any>} */
  const call = (...words) =>
    page.evaluate(
      async ([name, ...values]) => (await import('/web/page.js'))[name](...values),
      words,
    );
  return {
    name: `Chromium ${browser.version()} on ${await call('driver')}`,
    call,
    close: () => browser.close(),
  };
}
