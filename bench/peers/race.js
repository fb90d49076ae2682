// Times several ways of drawing one picture against each other, in Node.js or in the browser.

/**
 * @typedef {object} Runner
 * @property {(frame: number) => number | Promise<number>} draw Gives milliseconds.
 * @property {(frame: number) => string | Promise<string>} check What is wrong with its picture.
 */

/** @typedef {Record<string, number | string>} Results Medians, or what was wrong. */

const WARM_UP_FRAMES = 2;

/**
 * @param {() => void} job
 * @returns {number} Milliseconds.
 */
export function time(job) {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/**
 * @param {number[]} values
 * @returns {number}
 */
function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The runners take turns, so that a change in the machine's load falls on all alike. The last
 * warm-up frame is the one checked, since by then caches are in use and what moves has moved.
 * @param {Record<string, Runner>} runners
 * @param {number} rounds
 * @returns {Promise<Results>}
 */
export async function race(runners, rounds) {
  const entries = Object.entries(runners).map(([name, runner]) => ({
    name,
    runner,
    times: /** @type {number[]} */ ([]),
    fault: '',
  }));
  for (let frame = 0; frame < WARM_UP_FRAMES + rounds; frame++) {
    for (const entry of entries.filter(({ fault }) => !fault)) {
      entry.times.push(await entry.runner.draw(frame));
      if (frame === WARM_UP_FRAMES - 1) entry.fault = await entry.runner.check(frame);
    }
  }
  return Object.fromEntries(
    entries.map(({ name, times, fault }) => [name, fault || median(times.slice(WARM_UP_FRAMES))]),
  );
}
