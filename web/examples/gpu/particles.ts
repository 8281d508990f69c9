// Eight million particles in a compute shader of your own, drawn by the splatter. Each hops along
// Pickover's Clifford attractor, whose shape changes slowly.
import { createRenderer } from "mote-scene/gpu";

const COUNT = 8_000_000;

const ATTRACTOR = /* wgsl */ `
@group(0) @binding(0) var<uniform> shape: vec4f;
@group(0) @binding(1) var<storage, read_write> particles: array<vec2f>;
@compute @workgroup_size(256) fn scatter(@builtin(global_invocation_id) id: vec3u) {
  let i = item_index(id);
  if i >= arrayLength(&particles) { return; }
  var luck = random_stream(1, i, 0);
  particles[i] = random_in_disk(&luck);
}
@compute @workgroup_size(256) fn hop(@builtin(global_invocation_id) id: vec3u) {
  let i = item_index(id);
  if i >= arrayLength(&particles) { return; }
  let before = particles[i];
  let p = sin(shape.xy * before.yx) + shape.zw * cos(shape.xy * before);
  particles[i] = p;
  let pixel = splat_view.size * 0.5 + (p - vec2f(0.25, 0)) * splat_view.size.y * vec2f(0.34, 0.27);
  let color = mix(vec3f(1, 0.35, 0.1), vec3f(0.15, 0.45, 1), saturate(distance(p, before) / 3));
  splat(pixel, 1, color * splat_view.size.y * splat_view.size.y * ${0.4 / COUNT}, random_mix(i));
}
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const splatter = gpu.splatter({ rollOff: true });
const shader = await gpu.shader(["compute/item_index", "random/generator", "splatter", ATTRACTOR]);
shader.setLength("particles", COUNT).compute({ entry: "scatter", items: COUNT });

gpu.loop(({ time }) => {
  shader.set("shape", [-1.44 + 0.08 * Math.sin(time * 0.2), 1.6, 1, 0.7]);
  gpu.compute((pass) => {
    splatter.begin(pass, { target: screen, count: COUNT }).bind(shader);
    pass.dispatch(shader, { entry: "hop", items: COUNT });
  });
  gpu.render({ target: screen, clear: [0.01, 0.01, 0.03] }, (pass) => splatter.draw(pass));
});
