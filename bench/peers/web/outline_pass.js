// A crowd's outlines through three.js's OutlinePass. The pass runs alone, onto eight-bit colour: a
// composer would add the objects themselves and a copy, which frisket's frame does not have either.
import * as THREE from 'three';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';

/**
 * @param {import('../scenes.js').Crowd} crowd
 * @param {number} outlineWidth
 * @returns {{gl: WebGL2RenderingContext, draw: () => void, close: () => void}}
 */
export function openOutlinePass({ width, height, mesh, worlds }, outlineWidth) {
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(mesh.positions.flat(), 3))
    .setIndex(mesh.indices);
  const objects = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), worlds.length);
  worlds.forEach((world, i) => objects.setMatrixAt(i, new THREE.Matrix4().fromArray(world)));
  const scene = new THREE.Scene().add(objects);
  const camera = new THREE.OrthographicCamera(0, width, height, 0, 1, 4000);
  camera.position.z = 2000;

  const renderer = new THREE.WebGLRenderer();
  const target = new THREE.WebGLRenderTarget(width, height, { depthBuffer: false });
  const pass = new OutlinePass(new THREE.Vector2(width, height), scene, camera, [objects]);
  pass.edgeThickness = outlineWidth / pass.downSampleRatio;

  // The blur spreads a fixed amount of light, so a wide outline needs more to show at all.
  pass.edgeStrength *= pass.edgeThickness ** 2;

  return {
    gl: renderer.getContext(),
    draw() {
      renderer.setRenderTarget(target);
      renderer.clear();
      pass.render(renderer, null, target, 0, false);
    },
    close() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
