// A triangle whose colour changes. With no mesh, a shader draws three vertices.
import { createRenderer } from "mote-scene/gpu";

const TRIANGLE = /* wgsl */ `
@group(0) @binding(0) var<uniform> color: vec4f;
@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i) * 0.5 - 0.5, f32(i & 1) * 1.4 - 0.7, 0, 1);
}
@fragment fn paint() -> @location(0) vec4f { return color; }
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(TRIANGLE);

gpu.loop(({ time }) => {
  const wave = Math.sin(time);
  shader.set("color", [0.9, 0.3 + 0.2 * wave, 0.45 - 0.3 * wave, 1]);
  shader.render(screen);
});
