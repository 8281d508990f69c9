// Rings that stay round on a canvas of any shape. A fragment stage alone covers the target.
import { createRenderer } from "mote-scene/gpu";

const RINGS = /* wgsl */ `
struct Frame { size: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> frame: Frame;
@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
  // From -1 to 1 along the shorter side, and at the same scale along the other.
  let p = (uv * 2 - 1) * frame.size / min(frame.size.x, frame.size.y);
  let d = length(p);
  let wave = sin(sqrt(d) * 42 - frame.time * 2);
  let ring = saturate((wave - 0.3) / fwidth(wave) + 0.5) * (1 - smoothstep(0.1, 1.9, d));
  let ink = mix(vec3f(1, 0.75, 0.35), vec3f(0.85, 0.2, 0.6), saturate(d * 1.2));
  return vec4f(mix(vec3f(0.05, 0.03, 0.12), ink, ring), 1);
}
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(RINGS);

gpu.loop(({ time }) => {
  shader.set({ frame: { size: [screen.width, screen.height], time } });
  shader.render(screen);
});
