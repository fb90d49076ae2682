// The races in the browser: frisket's WebGL build against Skia and three.js.
import loadContest from '/build/frisket-peers.js';
import { race, time } from '../race.js';
import { openOutlinePass } from './outline_pass.js';
import { openSkia } from './skia.js';

/** @import { Results, Runner } from '../race.js' */

const contest = await loadContest();
contest._contest_start();
const ownGl = document.querySelector('canvas').getContext('webgl2');
const pixel = new Uint8Array(4);

/** @returns {string} The driver's name, which a browser gives only through an extension. */
export function driver() {
  return ownGl.getParameter(
    ownGl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL,
  );
}

/** @param {WebGL2RenderingContext} gl */
function wait(gl) {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

/**
 * Waits first, so that the browser's switch from another context is not charged to this one.
 * @param {WebGL2RenderingContext} gl
 * @param {() => void} job
 * @returns {number} Milliseconds.
 */
function timeIn(gl, job) {
  wait(gl);
  return time(job);
}

/**
 * @param {number} way As in contest.h.
 * @returns {Runner}
 */
function own(way) {
  return {
    draw: (frame) => timeIn(ownGl, () => contest._contest_draw(way, frame)),
    check: (frame) => contest.UTF8ToString(contest._contest_check(way, frame)),
  };
}

/**
 * @param {WebGL2RenderingContext} gl Whose framebuffer holds the picture after `draw`.
 * @param {{width: number, height: number}} size
 * @param {(frame: number) => void} draw
 * @returns {Runner}
 */
function peer(gl, { width, height }, draw) {
  return {
    draw: (frame) =>
      timeIn(gl, () => {
        draw(frame);
        wait(gl);
      }),
    check(frame) {
      const picture = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      contest.HEAPU8.set(picture, contest._contest_picture());
      return contest.UTF8ToString(contest._contest_check_peer(frame));
    },
  };
}

/**
 * @param {number} number
 * @param {boolean} spills
 * @param {number} rounds
 * @returns {Promise<Results>}
 */
export async function raceMasks(number, spills, rounds) {
  const scene = JSON.parse(contest.UTF8ToString(contest._contest_open_masks(number, spills)));
  const skia = openSkia(scene, (index) => {
    const start = contest._contest_texture(index);
    return contest.HEAPU8.slice(start, start + 4 * scene.textureSize ** 2);
  });
  const runners = {
    'content, WebGL': own(0),
    'frisket hard, WebGL': own(1),
    'frisket smooth, WebGL': own(2),
    'Skia hard': peer(skia.gl, scene, (frame) => skia.draw(frame, false)),
    'Skia smooth': peer(skia.gl, scene, (frame) => skia.draw(frame, true)),
  };
  return race(runners, rounds).finally(skia.close);
}

/**
 * @param {number} number
 * @param {number} width
 * @param {number} rounds
 * @returns {Promise<Results>}
 */
export async function raceOutlines(number, width, rounds) {
  const scene = JSON.parse(contest.UTF8ToString(contest._contest_open_outlines(number, width)));
  const three = openOutlinePass(scene, width);
  const runners = {
    silhouette: own(0),
    'frisket exact': own(1),
    'frisket all on': own(2),
    OutlinePass: peer(three.gl, scene, three.draw),
  };
  return race(runners, rounds).finally(three.close);
}
