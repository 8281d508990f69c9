// A module of your own: a flock in a class, with a fixed step and a settings panel.
import {
  type Buffer,
  createRenderer,
  type Renderer,
  type Shader,
  showPanel,
  type Target,
} from "mote-scene/gpu";

const STEER = /* wgsl */ `
struct Rules { sight: f32, align: f32, gather: f32, avoid: f32 }
@group(0) @binding(0) var<uniform> rules: Rules;
@group(0) @binding(1) var<storage> before: array<vec4f>; // a position and a velocity each
@group(0) @binding(2) var<storage, read_write> after: array<vec4f>;
@compute @workgroup_size(64) fn steer(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&before) { return; }
  let boid = before[id.x];
  var pull = -0.25 * boid.xy * max(length(boid.xy * vec2f(0.6, 1)) - 0.5, 0) * 8;
  var flock = vec4f();
  var seen = 0.0;
  for (var i = 0u; i < arrayLength(&before); i++) {
    let other = before[i] - boid;
    let gap = length(other.xy) / rules.sight;
    if gap > 0 && gap < 1 {
      flock += other;
      seen += 1;
      pull -= rules.avoid * normalize(other.xy) * max(0.35 - gap, 0);
    }
  }
  pull += (rules.gather * flock.xy + rules.align * flock.zw) / max(seen, 1);
  let velocity = normalize(boid.zw + pull / 60) * 0.4;
  after[id.x] = vec4f(boid.xy + velocity / 60, velocity);
}
`;

const PAINT = /* wgsl */ `
@group(0) @binding(0) var<uniform> aspect: f32;
@group(0) @binding(1) var<storage> boids: array<vec4f>;
struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }
@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) boid: u32) -> Corner {
  let heading = atan2(boids[boid].w, boids[boid].z);
  let tip = array(vec2f(2, 0), vec2f(-1, 0.8), vec2f(-1, -0.8))[i];
  let p = boids[boid].xy + rotate2(tip * 0.011, heading);
  return Corner(vec4f(p.x / aspect, p.y, 0, 1), plasma(0.6 + 0.35 * sin(heading)));
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }
`;

class Boids {
  readonly #buffers: Buffer[];

  static async create(gpu: Renderer, count: number): Promise<Boids> {
    const rules = { sight: 0.15, align: 3, gather: 4, avoid: 3 };
    const paint = await gpu.shader(["map/rotate2", "gradient/plasma", PAINT]);
    return new Boids(gpu, count, await gpu.shader(STEER, { rules }), paint);
  }

  constructor(
    gpu: Renderer,
    readonly count: number,
    readonly steer: Shader,
    readonly paint: Shader,
  ) {
    const data = Float32Array.from({ length: 4 * count }, () => 2 * Math.random() - 1);
    this.#buffers = [gpu.buffer({ data }), gpu.buffer({ data })];
  }

  step(): void {
    const [after, before] = this.#buffers.reverse() as [Buffer, Buffer];
    this.steer.set({ before, after }).compute({ items: this.count });
  }

  draw(target: Target): void {
    this.paint.set({ boids: this.#buffers[0]!, aspect: target.width / target.height });
    this.paint.render(
      { target, clear: "#0a051a" },
      { range: { vertices: 3, instances: this.count } },
    );
  }

  [Symbol.dispose](): void {
    [this.steer, this.paint, ...this.#buffers].forEach((each) => each.dispose());
  }
}

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);
const boids = await Boids.create(gpu, 1500);
showPanel(boids.steer, { ranges: { "rules.sight": [0.02, 0.4], "rules.align": [0, 10] } });

gpu.loop(({ steps }) => {
  for (let step = 0; step < steps; step++) {
    boids.step();
  }
  boids.draw(screen);
});
