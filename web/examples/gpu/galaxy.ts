// A galaxy of a million triangles, each placed from its instance index alone: there is no buffer.
import { createRenderer } from "mote-scene/gpu";

const STARS = /* wgsl */ `
struct Frame { size: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> frame: Frame;
struct Corner { @builtin(position) clip: vec4f, @location(0) light: vec3f }
@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) star: u32) -> Corner {
  var luck = random_stream(1, star, 0);
  let radius = 0.24 * (random_exponential(&luck, 1) + random_exponential(&luck, 1));
  let arm = f32(star % 2) * 3.14159 + 3.2 * log(radius + 0.1) + frame.time * 0.05;
  let stray = random_normal(&luck, 0, select(0.9, 0.2, star % 5 < 2));
  let disc = rotate2(vec2f(radius, 0), arm + stray) + 0.05 * random_in_disk(&luck);
  let centre = rotate2(disc * vec2f(1, 0.55), 0.3) * frame.size.y * 0.62;
  let pixel = centre + rotate2(vec2f(0, 1.2), f32(i) * 2.0944);
  let color = mix(vec3f(1, 0.7, 0.45), vec3f(0.35, 0.55, 1), saturate(radius * 2));
  let light = color * (0.035 + 0.17 * radius + 0.8 * pow(random_f32(&luck), 300));
  return Corner(vec4f(pixel * 2 / frame.size, 0, 1), light);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.light, 0); }
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(["random/generator", "map/rotate2", STARS]);
const stars = gpu.mesh({ instances: 1_000_000 });

gpu.loop(({ time }) => {
  shader.set("frame", [screen.width, screen.height, time]);
  shader.render({ target: screen, clear: [0, 0, 0.02] }, { mesh: stars, blend: "screen" });
});
