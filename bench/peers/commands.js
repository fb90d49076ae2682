// `frisket outline` against f3d, each from the start of its process to the end.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { encodeGlb } from './glb.js';
import { race, time } from './race.js';

const [WIDTH, HEIGHT] = [1920, 1080];

/**
 * The two frame and light a model differently, so this asks only that one is there.
 * @param {string} path
 * @returns {string} What is wrong.
 */
function checkPicture(path) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  if (width !== WIDTH || height !== HEIGHT) return `the picture is ${width}x${height}`;
  let covered = 0;
  for (let i = 0; i < data.length; i += 4)
    covered += Number(data.readUInt32LE(i) !== data.readUInt32LE(0));
  const percent = Math.round((100 * covered) / (width * height));
  return percent >= 5 && percent <= 50 ? '' : `the model covers ${percent}% of the picture`;
}

/**
 * @param {string} picture
 * @param {string} program
 * @param {...string} words
 * @returns {import('./race.js').Runner}
 */
function command(picture, program, ...words) {
  return {
    draw() {
      rmSync(picture, { force: true });
      return time(() => execFileSync(program, words));
    },
    check: () => checkPicture(picture),
  };
}

/**
 * @param {string} frisket
 * @param {import('./scenes.js').Mesh} mesh
 * @param {string} folder For the model and the pictures.
 * @param {number} rounds
 * @returns {Promise<import('./race.js').Results>}
 */
export function raceCommands(frisket, mesh, folder, rounds) {
  const [model, ours, theirs] = ['knot.glb', 'frisket.png', 'f3d.png'].map((f) => join(folder, f));
  writeFileSync(model, encodeGlb(mesh));

  // --dry-run skips f3d's configuration file, which would turn on slow effects.
  const options = ['--dry-run', `--output=${theirs}`, `--resolution=${WIDTH},${HEIGHT}`];
  const outline = ['outline', model, '-o', ours, '--size', `${WIDTH}x${HEIGHT}`];
  const runners = {
    frisket: command(ours, frisket, ...outline),
    'frisket, 1 sample': command(ours, frisket, ...outline, '--samples', '1'), // as f3d has
    f3d: command(theirs, 'f3d', model, ...options),
  };
  return race(runners, rounds);
}
