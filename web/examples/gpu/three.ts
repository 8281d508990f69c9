// Mote's particles in a three.js scene, hidden by its depth.
import { createRenderer } from "mote-scene/gpu";
import { texture } from "three/tsl";
import * as THREE from "three/webgpu";

const gpu = await createRenderer();
const canvas = document.querySelector("canvas")!;
const three = await new THREE.WebGPURenderer({ canvas, device: gpu.device }).init();
three.setSize(innerWidth, innerHeight);

const scene = new THREE.Scene();
scene.background = new THREE.Color("#05060f");
const planet = new THREE.Mesh(
  new THREE.SphereGeometry(1, 64, 32),
  new THREE.MeshStandardMaterial({ color: "#2458c8", roughness: 0.6 }),
);
const sun = new THREE.DirectionalLight("white", 3);
sun.position.set(-2, 2, 2);
scene.add(planet, sun, new THREE.AmbientLight("white", 0.15));
const camera = new THREE.PerspectiveCamera(35, innerWidth / innerHeight, 0.1, 100);
camera.position.set(0, 2, 5);
camera.lookAt(0, 0, 0);

// three.js draws into this, Mote adds to it, and three.js shows it.
const depthTexture = new THREE.DepthTexture(innerWidth, innerHeight);
const frame = new THREE.RenderTarget(innerWidth, innerHeight, {
  type: THREE.HalfFloatType,
  depthTexture,
});
const show = new THREE.QuadMesh(
  Object.assign(new THREE.NodeMaterial(), { fragmentNode: texture(frame.texture) }),
);
three.initRenderTarget(frame);

const backend = three.backend as unknown as { get(of: THREE.Texture): { texture: GPUTexture } };
const target = gpu.target({ texture: gpu.borrow(backend.get(frame.texture).texture) });
const depth = gpu.borrow(backend.get(depthTexture).texture);

const world = gpu.world();
const ring = await world.load({
  mote: 1,
  emitters: [
    {
      rate: 0,
      bursts: [[0, 30000, 0, 0]],
      space: "local",
      shape: "disc",
      hollow: true,
      radius: 1.4,
      outward: true,
      speed: [0, 7],
      fields: [{ type: "drag", strength: 9 }],
      life: 1e6,
      size: [0.01, 0.03],
      colors: ["#ff7a30", "#ffc070"],
    },
  ],
});
const dust = world.play(ring);

void three.setAnimationLoop((now) => {
  three.setRenderTarget(frame);
  three.render(scene, camera);

  dust.move(new THREE.Matrix4().makeRotationY(now / 8000).elements);
  const matrices = {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
  };
  world.step(1 / 60);
  world.render(
    { target, keep: true, depth, readOnlyDepth: true },
    { camera: matrices, linearLight: true },
  );

  three.setRenderTarget(null);
  show.render(three);
});
