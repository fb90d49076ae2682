// The tables, in Markdown. A peer is only ever divided by the frisket that ran beside it.

/** @import { Results } from './race.js' */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} times Runners.
 * @property {Record<string, [peer: string, frisket: string][]>} ratios Each is its least pair's.
 */

/** @type {[string, string][]} */
const [SKIA, QT] = [
  ['Skia hard', 'frisket hard, WebGL'],
  ['Qt', 'frisket hard'],
];

/** @type {Table} */
export const SMOOTH = {
  title: 'Smooth masks',
  times: ['content, WebGL', 'frisket smooth, WebGL', 'Skia smooth', 'frisket smooth', 'Cairo'],
  ratios: {
    'over Skia': [['Skia smooth', 'frisket smooth, WebGL']],
    'over Cairo': [['Cairo', 'frisket smooth']],
  },
};

/** @type {Table} */
export const HARD = {
  title: 'Hard masks',
  times: ['content, WebGL', 'frisket hard, WebGL', 'Skia hard', 'content', 'frisket hard', 'Qt'],
  ratios: {
    'over Skia': [SKIA],
    'over Qt': [QT],
    'over the fastest': [SKIA, QT],
    // Its smooth clips are often the faster, and few would mind getting those.
    'with Skia smooth too': [SKIA, QT, ['Skia smooth', 'frisket hard, WebGL']],
  },
};

/** @type {Table} */
export const OUTLINES = {
  title: 'Outlines, in WebGL',
  times: ['silhouette', 'frisket exact', 'frisket all on', 'OutlinePass'],
  ratios: {
    exact: [['OutlinePass', 'frisket exact']],
    'all on': [['OutlinePass', 'frisket all on']],
  },
};

/** @type {Table} */
export const COMMAND = {
  title: 'The command, for a 1080p PNG',
  times: ['frisket', 'frisket, 1 sample', 'f3d'],
  ratios: { 'over f3d': [['f3d', 'frisket']], '1 sample': [['f3d', 'frisket, 1 sample']] },
};

/**
 * @param {Results} results
 * @param {[string, string][]} pairs
 * @returns {number} Infinity if every pair has a wrong picture.
 */
function leastRatio(results, pairs) {
  const ratios = pairs.map(([peer, own]) => Number(results[peer]) / Number(results[own]));
  return Math.min(...ratios.filter(Number.isFinite));
}

/**
 * @param {Table} table
 * @param {Map<string, Results>} rows
 */
export function printTable({ title, times, ratios }, rows) {
  /** @type {(...cells: string[]) => void} */
  const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  /** @type {(value: number | string) => string} */
  const showTime = (value) => (typeof value === 'number' ? value.toFixed(2) : 'wrong picture');
  /** @type {(value: number) => string} */
  const showRatio = (value) => (Number.isFinite(value) ? `${value.toFixed(2)}x` : '-');
  /** @type {(values: number[]) => number} */
  const mean = (values) =>
    Math.exp(values.reduce((sum, v) => sum + Math.log(v), 0) / values.length);

  if (rows.size === 0) return;
  const headings = [...times, ...Object.keys(ratios)];
  const columns = Object.values(ratios).map((pairs) =>
    [...rows.values()].map((results) => leastRatio(results, pairs)),
  );
  console.log(`\n### ${title}\n`);
  print('ms', ...headings);
  print('---', ...headings.map(() => '--:'));
  [...rows].forEach(([name, results], i) =>
    print(name, ...times.map((t) => showTime(results[t])), ...columns.map((c) => showRatio(c[i]))),
  );
  if (rows.size < 2) return;
  const [blanks, valid] = [times.map(() => ''), columns.map((c) => c.filter(Number.isFinite))];
  print('geometric mean', ...blanks, ...valid.map((c) => `**${showRatio(mean(c))}**`));
  print('least', ...blanks, ...valid.map((c) => showRatio(Math.min(...c))));
}
