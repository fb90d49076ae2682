// Writes a mesh as binary glTF 2.0.

const [FLOAT, UNSIGNED_INT] = [5126, 5125];

/**
 * @param {...number} values
 * @returns {Buffer}
 */
function words(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}

/**
 * @param {import('./scenes.js').Mesh} mesh
 * @returns {Buffer}
 */
export function encodeGlb({ positions, normals, indices }) {
  const views = [
    Float32Array.from(positions.flat()),
    Float32Array.from(normals.flat()),
    Uint32Array.from(indices),
  ].map((array) => Buffer.from(array.buffer));
  const binary = Buffer.concat(views);
  const [min, max] = [Math.min, Math.max].map((pick) =>
    positions.reduce((a, b) => a.map((value, i) => pick(value, b[i]))),
  );
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1 }, indices: 2, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: FLOAT, type: 'VEC3', count: positions.length, min, max },
      { bufferView: 1, componentType: FLOAT, type: 'VEC3', count: normals.length },
      { bufferView: 2, componentType: UNSIGNED_INT, type: 'SCALAR', count: indices.length },
    ],
    bufferViews: views.map((view, i) => ({
      buffer: 0,
      byteOffset: i * views[0].length,
      byteLength: view.length,
    })),
    buffers: [{ byteLength: binary.length }],
  });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  return Buffer.concat(
    [
      ['glTF', words(2, 28 + json.length + binary.length)],
      [words(json.length), 'JSON', json],
      [words(binary.length), 'BIN\0', binary],
    ]
      .flat()
      .map((piece) => Buffer.from(piece)),
  );
}
