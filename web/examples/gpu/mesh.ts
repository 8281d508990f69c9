// A mesh with a colour at each vertex. Its attributes feed the shader's inputs of the same names.
import { createRenderer } from "mote-scene/gpu";

const SHADED = /* wgsl */ `
@group(0) @binding(0) var<uniform> aspect: f32;
struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }
@vertex fn corner(@location(0) position: vec2f, @location(1) color: vec3f) -> Corner {
  return Corner(vec4f(position.x / aspect, position.y, 0, 1), color);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(SHADED);

const corners = [0, 1, 2, 3, 4, 5];
const rim = corners.map((i) => [Math.cos, Math.sin].map((axis) => 0.9 * axis((i * Math.PI) / 3)));
const colors = [
  [1, 0.2, 0.3],
  [1, 0.7, 0.1],
  [0.4, 0.9, 0.3],
  [0, 0.8, 0.8],
  [0.2, 0.4, 1],
  [0.8, 0.2, 0.9],
];
const hexagon = gpu.mesh({
  vertices: { position: [...rim, [0, 0]], color: [...colors, [1, 1, 1]] },
  indices: corners.flatMap((i) => [6, i, (i + 1) % 6]),
});

gpu.loop(() =>
  shader.set("aspect", screen.width / screen.height).render(screen, { mesh: hexagon }),
);
