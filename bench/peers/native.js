// Drives native/main.cpp: frisket against Qt, with Cairo beside them.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { race } from './race.js';

/** In the order of their numbers in native/main.cpp. */
const RUNNERS = ['content', 'frisket hard', 'frisket smooth', 'Qt', 'Cairo'];

/**
 * @typedef {object} Native
 * @property {import('./scenes.js').Scenes} scenes
 * @property {(number: number, spills: boolean, rounds: number) =>
 *   Promise<import('./race.js').Results>} raceMasks
 * @property {(rings: number, sides: number) => Promise<import('./scenes.js').Mesh>} knot
 * @property {() => void} close
 */

/**
 * @param {string} program
 * @returns {Promise<Native>}
 */
export async function openNative(program) {
  const child = spawn(program, ['-platform', 'xcb'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  /** @type {(...words: (string | number)[]) => Promise<string>} */
  async function ask(...words) {
    child.stdin.write(`${words.join(' ')}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`${program} ended during "${words.join(' ')}"`);
    return value;
  }

  /** @type {(number: number) => import('./race.js').Runner} */
  const runner = (number) => ({
    draw: async (frame) => Number(await ask('draw', number, frame)),
    check: (frame) => ask('check', number, frame),
  });

  return {
    scenes: JSON.parse(await ask('start')),
    async raceMasks(number, spills, rounds) {
      await ask('open', number, Number(spills));
      return race(Object.fromEntries(RUNNERS.map((name, i) => [name, runner(i)])), rounds);
    },
    knot: async (rings, sides) => JSON.parse(await ask('knot', rings, sides)),
    close: () => child.stdin.end(),
  };
}
