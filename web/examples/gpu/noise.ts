// Marbled noise, from two entries of the library joined before our own code.
import { createRenderer } from "mote-scene/gpu";

const MARBLE = /* wgsl */ `
@group(0) @binding(0) var<uniform> time: f32;
@fragment fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var p = pixel.xy / 520;
  for (var fold = 1.0; fold < 5; fold += 1) {
    let drift = time * 0.03 * fold;
    p += vec2f(simplex2(p * fold + drift), simplex2(p * fold - drift + 9)) * 0.17 / fold;
  }
  return vec4f(magma(0.5 + 0.36 * simplex2(p * 1.1) + 0.07 * sin(p.x * 50)), 1);
}
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(["noise/simplex2", "gradient/magma", MARBLE]);

gpu.loop(({ time }) => shader.set("time", time).render(screen));
