// frisket against other libraries and programs, with every picture checked. It needs an X display
// and what build.sh makes; `make bench-peers` sees to both.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openBrowser } from './browser.js';
import { raceCommands } from './commands.js';
import { openNative } from './native.js';
import { COMMAND, HARD, OUTLINES, SMOOTH, printTable } from './tables.js';

/** @import { Results } from './race.js' */

const PEERS = ['Skia hard', 'Skia smooth', 'Qt', 'Cairo', 'OutlinePass', 'f3d'];
const MOST_ROUNDS = 90; // the list scrolls back after a hundred frames, which peers are not told

const { values: options } = parseArgs({
  options: {
    build: { type: 'string', default: 'build' },
    rounds: { type: 'string', default: '7' },
    only: { type: 'string', default: '' }, // the rows whose "group: row" holds this
  },
});
const rounds = Number(options.rounds);
if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
  console.error(`the rounds must be from 1 to ${MOST_ROUNDS}, not "${options.rounds}"`);
  process.exit(2);
}

const folder = join(options.build, 'peers');
const native = await openNative(join(folder, 'native/frisket-peers'));
const browser = await openBrowser(join(folder, 'web'));
const { driver, workloads, coreWorkloads, crowds, widths } = native.scenes;

/** @type {Record<'masks' | 'outlines' | 'command', Map<string, Results>>} */
const groups = { masks: new Map(), outlines: new Map(), command: new Map() };

/**
 * A peer's wrong picture is a result, and frisket's is a failure.
 * @param {keyof groups} group
 * @param {string} row
 * @param {() => Promise<Results>} run
 */
async function runRow(group, row, run) {
  if (!`${group}: ${row}`.includes(options.only)) return;
  console.error(`${group}: ${row}`);
  const results = await run();
  groups[group].set(row, results);
  for (const [name, result] of Object.entries(results)) {
    if (typeof result === 'number') continue;
    console.error(`  ${name}: ${result}`);
    if (!PEERS.includes(name)) process.exitCode = 1;
  }
}

for (const spills of [false, true]) {
  for (const [i, name] of (spills ? workloads.slice(0, coreWorkloads) : workloads).entries())
    await runRow('masks', `${name}, ${spills ? 'spilling' : 'flat'}`, async () => ({
      ...(await browser.call('raceMasks', i, spills, rounds)),
      ...(await native.raceMasks(i, spills, rounds)),
    }));
}
for (const [i, name] of crowds.entries()) {
  for (const width of widths)
    await runRow('outlines', `${name}, ${width} px`, () =>
      browser.call('raceOutlines', i, width, rounds),
    );
}
await browser.close();
await runRow('command', '100,000 triangles', async () =>
  raceCommands(join(options.build, 'frisket'), await native.knot(1000, 50), folder, rounds),
);
native.close();

if (Object.values(groups).every((rows) => rows.size === 0)) {
  console.error(`no row's name holds "${options.only}"; try masks, outlines or command`);
  process.exit(2);
}
const pinned = JSON.parse(
  readFileSync(new URL('package.json', import.meta.url), 'utf8'),
).dependencies;
console.log(`## Against peers, on ${driver}

Medians of ${rounds} frames. Masks are batched. CanvasKit ${pinned['canvaskit-wasm']} (Skia), \
three.js ${pinned.three} and the WebGL columns ran in ${browser.name}.
A ratio is a peer's time over frisket's beside it, and leaves out wrong pictures.`);
printTable(SMOOTH, groups.masks);
printTable(HARD, groups.masks);
printTable(OUTLINES, groups.outlines);
printTable(COMMAND, groups.command);
