// The picture that effects.c must draw. Each tile's positions are from its centre.
import { ANY, inBox, inDisc } from "./picture.mjs";

const TILE = 128, COLUMNS = 5;
const BLACK = 0, WHITE = 0xFFFFFF, RED = 0xFF0000, GREEN = 0x00FF00;

const inSquare = (x, y, half) => inBox(x, y, -half, -half, 2 * half, 2 * half);
const grey = level => 0x010101 * Math.round(255 * Math.min(Math.max(level, 0), 1));

/** A feather 12 wide is a half on the edge, and done 6 away. `depth` is the distance inside. */
const feather = depth =>
  Math.abs(depth) > 6 ? grey(depth) : Math.abs(depth) < 0.75 ? grey(0.5 + depth / 8) : ANY;

function occludedOutline(x, y) {
  const distance = Math.hypot(Math.max(Math.abs(x) - 30, 0), Math.max(Math.abs(y) - 30, 0));
  if (Math.abs(distance - 10) < 0.5)
    return ANY;
  if (distance > 0 && distance < 10)
    return x < 0 ? RED : GREEN;
  return inBox(x, y, 0, -60, 60, 120) ? WHITE : BLACK;
}

function mirror(x, y) {
  if (inSquare(x, y, 40) && Math.abs(y) > 10)
    return inSquare(x, y, 30) ? WHITE : GREEN;
  return inSquare(x, y, 60) ? RED : BLACK;
}

function triangle(x, y) {
  const depth = Math.min(40 - y, (y + 40) / 2 - Math.abs(x));
  return Math.abs(depth) < 4 ? ANY : grey(depth);
}

const tiles = [
  (x, y) => feather(40 - Math.hypot(x, y)),
  (x, y) => feather(15 - Math.abs(Math.hypot(x, y) - 35)),
  (x, y) => inSquare(x, y, 40) && x < 0 ? WHITE : BLACK,
  (x, y) => inSquare(x, y, 40) ? grey(0.5 - x / 40) : BLACK,
  (x, y) => inSquare(x, y, 30) ? WHITE : BLACK,
  (x, y) => inSquare(x, y, 30) ? WHITE : BLACK,
  (x, y) => inDisc(Math.abs(x), y, 30, 0, 20) ? WHITE : BLACK,
  occludedOutline,
  (x, y) => inSquare(x, y, 40) && !inSquare(x, y, 30) ? RED : BLACK,
  mirror,
  (x, y) => inSquare(x, y, 30) ? GREEN : BLACK,
  triangle,
];

export function effects(x, y) {
  const tile = tiles[COLUMNS * Math.floor(y / TILE) + Math.floor(x / TILE)];
  return tile ? tile(x % TILE - TILE / 2, y % TILE - TILE / 2) : BLACK;
}
