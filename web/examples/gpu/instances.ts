// 15,000 instances of one petal, laid out as a sunflower's seeds are (Vogel, 1979).
import { createRenderer } from "mote-scene/gpu";

const PETALS = /* wgsl */ `
struct Frame { aspect: f32, time: f32 }
@group(0) @binding(0) var<uniform> frame: Frame;
struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }
@vertex fn corner(@location(0) position: vec2f, @location(1) centre: vec2f) -> Corner {
  let ripple = simplex3(vec3f(centre * 0.9, frame.time * 0.15));
  let angle = atan2(centre.y, centre.x) + ripple * 2.5;
  let p = centre + rotate2(position, angle) * (0.021 + 0.013 * ripple);
  let color = plasma(0.92 - 0.38 * length(centre) + 0.25 * ripple);
  return Corner(vec4f(p.x / frame.aspect, p.y, 0, 1), color);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }
`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const shader = await gpu.shader(["noise/simplex3", "map/rotate2", "gradient/plasma", PETALS]);

const COUNT = 15_000;
const centre = Array.from({ length: COUNT }, (_, i) => {
  const radius = 2.1 * Math.sqrt((i + 0.5) / COUNT);
  const angle = i * Math.PI * (3 - Math.sqrt(5));
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
});
const petals = gpu.mesh({
  topology: "triangle-strip",
  vertices: { position: { size: 2, data: [-1, 0, 0.3, 0.45, 0.3, -0.45, 1, 0] } },
  instances: { centre },
});

gpu.loop(({ time }) => {
  shader.set("frame", { aspect: screen.width / screen.height, time });
  gpu.render({ target: screen, clear: "#0a051a" }, (pass) => {
    pass.draw(shader, { mesh: petals });
  });
});
