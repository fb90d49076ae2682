// The types of the JSON that describe.c writes.

/**
 * @typedef {object} Scenes
 * @property {string} driver
 * @property {string[]} workloads
 * @property {number} coreWorkloads How many of the first ones also run with spilling content.
 * @property {string[]} crowds
 * @property {number[]} widths
 */

/** @typedef {[x: number, y: number, width: number, height: number]} Bounds */

/**
 * @typedef {object} Figure
 * @property {'rect' | 'ellipse' | 'contours' | 'or' | 'minus'} kind
 * @property {Bounds} bounds
 * @property {number} radius
 * @property {number[][]} contours Runs of x and y, filled by the even-odd rule.
 * @property {number[]} [transform] As SVG's matrix(a, b, c, d, e, f).
 * @property {Figure} [a]
 * @property {Figure} [b]
 */

/**
 * @typedef {object} Mask
 * @property {number} index
 * @property {Figure} figure
 * @property {Bounds} bounds
 * @property {number} scroll Pixels that it moves up with each frame, for the first hundred.
 * @property {number[]} color
 * @property {Bounds[]} quads Its content.
 * @property {Mask[]} masks Those inside it.
 */

/**
 * @typedef {object} Workload
 * @property {number} width
 * @property {number} height
 * @property {number} textureSize 0 for flat content.
 * @property {Mask[]} masks
 */

/** @typedef {{positions: number[][], normals: number[][], indices: number[]}} Mesh */

/**
 * @typedef {object} Crowd
 * @property {number} width
 * @property {number} height
 * @property {Mesh} mesh
 * @property {number[][]} worlds Matrices, column by column, into pixels from the bottom left.
 */

export {};
