// Two passes: a landscape is drawn to a texture, and that is drawn again as if on old film.
import { createRenderer } from "mote-scene/gpu";

const HILLS = /* wgsl */ `
@group(0) @binding(0) var<uniform> time: f32;
@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
  let sun = length((uv - vec2f(0.62, 0.36)) / fwidth(uv) * fwidth(uv.y));
  let haze = vec3f(1, 0.62, 0.42) + 0.25 * exp(-4 * sun);
  var color = mix(vec3f(0.2, 0.25, 0.5), haze, uv.y * 2) + 0.5 * exp(-7 * sun);
  color += 1 - smoothstep(0.068, 0.072, sun);
  for (var near = 0.2; near < 1.1; near += 0.2) {
    let x = uv.x * (5 - 2.6 * near) + time * near * near * 0.1;
    let below = uv.y - 0.25 - 0.45 * near - 0.26 * fbm2(vec2f(x, near * 37), 6);
    let hill = mix(haze, vec3f(0.06, 0.05, 0.16), saturate(near * 1.05 - below * 0.6));
    color = mix(color, hill, saturate(below / fwidth(uv.y)));
  }
  return vec4f(color, 1);
}
`;

const FILM = /* wgsl */ `
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var scene_sampler: sampler;
@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
  let at = chromatic_offsets(uv, 0.004);
  let color = vec3f(textureSample(scene, scene_sampler, at[0]).r,
           textureSample(scene, scene_sampler, at[1]).g,
           textureSample(scene, scene_sampler, at[2]).b);
  let grain = 0.05 * film_grain(uv, floor(time * 24));
  return vec4f(color * vignette(uv, 0.3, 0.7) + grain, 1);
}
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const hills = await gpu.shader(["noise/fbm2", HILLS]);
const parts = ["postfx/chromatic_offsets", "postfx/film_grain", "postfx/vignette", FILM];

const scene = gpu.target();
const film = await gpu.shader(parts, { scene: scene.texture });

gpu.loop(({ time }) => {
  scene.resize(screen.width, screen.height);
  hills.set({ time }).render(scene);
  film.set({ time }).render(screen);
});
