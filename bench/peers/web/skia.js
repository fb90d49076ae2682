// A workload through Skia's clips. Paths, paints and tinted textures are made beforehand, so that a
// frame crosses into WebAssembly as seldom as it can and Skia may cache what it likes.

/** @import { CanvasKit, Image, Paint, Path } from 'canvaskit-wasm' */
/** @import { Figure, Mask, Workload } from '../scenes.js' */

/**
 * @typedef {object} Clip
 * @property {Mask} mask
 * @property {Float32Array | null} rounded Skia's fast case, an upright rounded rectangle.
 * @property {Path | null} path Any other.
 * @property {Paint} paint
 * @property {Image | null} image
 * @property {Float32Array[]} quads
 * @property {Clip[]} clips
 */

/** @type {CanvasKit} */
const kit = await CanvasKitInit();

/**
 * @param {Figure} figure
 * @returns {Float32Array}
 */
function roundedOf({ bounds, radius }) {
  return kit.RRectXY(kit.XYWHRect(...bounds), radius, radius);
}

/**
 * @param {Figure} figure
 * @returns {Path}
 */
function pathOf(figure) {
  if (figure.a && figure.b) {
    const [a, b] = [figure.a, figure.b].map(pathOf);
    const operation = figure.kind === 'or' ? kit.PathOp.Union : kit.PathOp.Difference;
    const path = kit.Path.MakeFromOp(a, b, operation);
    a.delete();
    b.delete();
    return path;
  }
  const builder = new kit.PathBuilder();
  if (figure.kind === 'rect') builder.addRRect(roundedOf(figure));
  if (figure.kind === 'ellipse') builder.addOval(kit.XYWHRect(...figure.bounds));
  if (figure.kind === 'contours') builder.setFillType(kit.FillType.EvenOdd);
  for (const contour of figure.contours) builder.addPolygon(contour, true);
  if (figure.transform) {
    const [a, b, c, d, e, f] = figure.transform;
    builder.transform([a, c, e, b, d, f, 0, 0, 1]);
  }
  return builder.detachAndDelete();
}

/**
 * @param {Workload} scene
 * @param {(index: number) => Uint8Array} texelsOf
 * @returns {{
 *   gl: WebGL2RenderingContext, draw: (frame: number, smooth: boolean) => void, close: () => void
 * }}
 */
export function openSkia({ width, height, textureSize, masks }, texelsOf) {
  const element = Object.assign(document.createElement('canvas'), { width, height });
  const handle = kit.GetWebGLContext(element, { antialias: 0 });
  const context = kit.MakeWebGLContext(handle);
  const surface = kit.MakeOnScreenGLSurface(context, width, height, kit.ColorSpace.SRGB);
  const canvas = surface.getCanvas();
  const gl = element.getContext('webgl2');
  const source = kit.XYWHRect(0, 0, textureSize, textureSize);

  /** @type {Map<string, {paint: Paint, image: Image | null}>} */
  const looks = new Map();

  /** @type {(mask: Mask) => {paint: Paint, image: Image | null}} */
  function makeLook({ color, index }) {
    const paint = new kit.Paint();
    paint.setColor(color);
    paint.setAntiAlias(false);
    const info = {
      width: textureSize,
      height: textureSize,
      alphaType: kit.AlphaType.Opaque,
      colorType: kit.ColorType.RGBA_8888,
      colorSpace: kit.ColorSpace.SRGB,
    };
    const image = textureSize ? kit.MakeImage(info, texelsOf(index), 4 * textureSize) : null;
    return { paint, image };
  }

  /** @type {(mask: Mask) => Clip} */
  function prepare(mask) {
    const key = String(mask.color);
    if (!looks.has(key)) looks.set(key, makeLook(mask));
    const upright = mask.figure.kind === 'rect' && !mask.figure.transform;
    return {
      mask,
      rounded: upright ? roundedOf(mask.figure) : null,
      path: upright ? null : pathOf(mask.figure),
      ...looks.get(key),
      quads: mask.quads.map((quad) => kit.XYWHRect(...quad)),
      clips: mask.masks.map(prepare),
    };
  }

  /** @type {(clip: Clip, frame: number, smooth: boolean, outerShift: number) => void} */
  function play({ mask, rounded, path, paint, image, quads, clips }, frame, smooth, outerShift) {
    const shift = -mask.scroll * frame;
    if (mask.bounds[1] + shift >= height || mask.bounds[1] + mask.bounds[3] + shift <= 0) return;
    canvas.save();
    if (shift !== outerShift) canvas.translate(0, shift - outerShift);
    if (rounded) canvas.clipRRect(rounded, kit.ClipOp.Intersect, smooth);
    else canvas.clipPath(path, kit.ClipOp.Intersect, smooth);
    for (const quad of quads) {
      if (image)
        canvas.drawImageRectOptions(
          image,
          source,
          quad,
          kit.FilterMode.Linear,
          kit.MipmapMode.None,
          paint,
        );
      else canvas.drawRect4f(quad[0], quad[1], quad[2], quad[3], paint);
    }
    for (const inner of clips) play(inner, frame, smooth, shift);
    canvas.restore();
  }

  /** @type {(clip: Clip) => void} */
  function release({ path, clips }) {
    path?.delete();
    clips.forEach(release);
  }

  const clips = masks.map(prepare);
  return {
    gl,
    draw(frame, smooth) {
      canvas.clear(kit.BLACK);
      for (const clip of clips) play(clip, frame, smooth, 0);
      surface.flush();
    },
    close() {
      clips.forEach(release);
      for (const { paint, image } of looks.values()) {
        paint.delete();
        image?.delete();
      }
      surface.delete();
      context.delete();
      kit.deleteContext(handle);
      gl.getExtension('WEBGL_lose_context').loseContext();
    },
  };
}
