// A picture is a function from a point, in CSS pixels, to 0xRRGGBB, or to ANY where it is unknown.
import assert from "node:assert/strict";

export const ANY = -1;

const WIDTH = 640, HEIGHT = 400;
const GRID = 16;      // samples along a pixel's side
const TOLERANCE = 20; // of 255; a hard edge in place of a smooth one is off by up to 127

const channels = color => [color >> 16, color >> 8 & 255, color & 255];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const inDisc = (x, y, centerX, centerY, radius) =>
  (x - centerX) ** 2 + (y - centerY) ** 2 <= radius ** 2;

export const inBox = (x, y, left, top, width, height, radius = 0) =>
  inDisc(x, y, clamp(x, left + radius, left + width - radius),
         clamp(y, top + radius, top + height - radius), radius);

/** The picture's mean over a pixel, which is what a smooth edge must show. */
function pixelOf(picture, x, y, scale) {
  const sample = i => picture((x + (i % GRID + 0.5) / GRID) / scale,
                              (y + (Math.floor(i / GRID) + 0.5) / GRID) / scale);
  const corners = [0, GRID - 1, GRID * (GRID - 1), GRID * GRID - 1].map(sample);
  const samples = corners.every(color => color === corners[0])
    ? [corners[0]] : Array.from({ length: GRID * GRID }, (_, i) => sample(i));
  if (samples.includes(ANY))
    return [];
  return [0, 1, 2].map(i => samples.reduce((sum, c) => sum + channels(c)[i], 0) / samples.length);
}

export function assertShows({ width, pixels }, picture, scale = 1) {
  const wrong = [];
  for (let y = 0; y < HEIGHT * scale; y++) {
    for (let x = 0; x < WIDTH * scale; x++) {
      const at = 4 * (y * width + x), wanted = pixelOf(picture, x, y, scale);
      const seen = [pixels[at], pixels[at + 1], pixels[at + 2]];
      if (wanted.some((value, i) => Math.abs(seen[i] - value) > TOLERANCE))
        wrong.push(`(${x}, ${y}) is ${seen}, not ${wanted.map(Math.round)}`);
    }
  }
  assert.ok(wrong.length === 0, `${wrong.length} wrong pixels: ${wrong.slice(0, 4).join("; ")}`);
}
