import { onCanvas } from "../library/copier.js";
import { finite, record, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import { layersOf } from "./batch.js";
import { type Camera, packCamera } from "./camera.js";
import { Core } from "./core.js";
import { Device } from "./device.js";
import { type Checked, type Effect, type EffectSource, loadEffect } from "./effect.js";
import { MoteError } from "./errors.js";
import {
  type Counts,
  countsOf,
  Instance,
  packTransform,
  type ParamValue,
  type Transform,
  vec3Of,
} from "./instance.js";
import {
  type ComputePass,
  type Destination,
  inComputePass,
  inRenderPass,
  packPass,
  passOf,
  type RenderPass,
} from "./pass.js";
import { Resource } from "./resource.js";
import type { Target } from "./target.js";
import type { Texture } from "./texture.js";
import type { Color, Named, Quaternion, Vec3 } from "./types.js";
import { type Vertices, verticesOf, type VerticesOptions } from "./vertices.js";
import { Address, value, wordIn } from "./writers.js";

const CANVAS_SIDE = 16384;

export interface WorldOptions extends Named {
  /** Default "gpu", if there is a renderer. */
  simulation?: "gpu" | "cpu";
  /** Effects are made with y up, and are turned to point this way: [0, -1, 0] among sprites. */
  up?: Vec3;
  /** Default 65,536. */
  maxInstances?: number;
  /** That can wait for `events()`. Default 1,024. */
  maxEvents?: number;
}

export interface PlayOptions {
  position?: Vec3;
  rotation?: Quaternion;
  scale?: number;
  /** In place of those three. */
  transform?: Transform;
  /** Multiplies every colour. */
  tint?: Color;
  /** The same seed gives the same particles. */
  seed?: number;
  speed?: number;
  /** Greater is drawn later. */
  layer?: number;
  /** It is not done until it is stopped, even with no births left. */
  keep?: boolean;
  /** Other values for live parameters: `{ "sparks.rate": 50 }`. */
  overrides?: Record<string, ParamValue>;
  /** What `events()` tells of, perhaps from one emitter only. */
  reportCollisions?: boolean;
  reportDeaths?: boolean;
  reportRaised?: boolean;
  reportFrom?: string;
}

export interface ShotOptions {
  camera?: Camera;
  /** The pass's depth buffer, for soft edges. The pass must have `readOnlyDepth`. */
  depth?: Texture;
  /** For liquids to refract: a copy of what the target holds before the particles are drawn. */
  behind?: Texture;
  /** Draws them this many seconds on. */
  timeOffset?: number;
  /** The target holds linear light. */
  linearLight?: boolean;
  /** Which of up to 16 cameras this is. */
  view?: number;
  /** Depth of field: the width of the lens, and the distance that is sharp. */
  aperture?: number;
  focus?: number;
}

/** A solid that particles cannot pass. By default, it is the plane y = 0. */
export interface Collider {
  shape?: "plane" | "sphere" | "box" | "capsule";
  center?: Vec3;
  normal?: Vec3;
  radius?: number;
  size?: Vec3;
  height?: number;
  /** Turns about x, then y, then z. */
  orientation?: Vec3;
  /** Keeps particles in. */
  inside?: boolean;
  bounce?: number;
  friction?: number;
  kill?: boolean;
}

export interface ParticleEvent {
  /** "event" is a program's call of raise(). */
  kind: "death" | "collision" | "event";
  /** The `id` of its instance. */
  instance: bigint;
  /** Its place in the effect. */
  emitter: number;
  particle: number;
  /** Its place among the world's, or -1. */
  collider: number;
  position: [number, number, number];
  normal: [number, number, number];
  velocity: [number, number, number];
  /** What was given to raise(). */
  value: number;
}

/** Plays any number of instances of effects, and steps and draws them together. */
export class World extends Resource {
  readonly [Symbol.toStringTag] = "World";
  readonly #effects: Effect[] = [];

  get #device(): Device {
    if (this.core instanceof Device) {
      return this.core;
    }
    throw new MoteError(
      "state",
      "The world has no renderer. Draw its vertices(), or make it with renderer.world().",
    );
  }

  /** Reads an effect and its files. It lasts until it or the world is disposed. */
  load<const Source extends EffectSource>(source: Checked<Source>): Promise<Effect>;
  async load(source: EffectSource): Promise<Effect> {
    const effect = await loadEffect(this.core, source);
    try {
      await this.core.patiently(() => this.act((c, id) => c.mote_world_preload(id, effect.id, 1)));
    } catch (error) {
      effect.dispose();
      throw error;
    }
    this.#effects.push(effect);
    return effect;
  }

  override dispose(): void {
    super.dispose();
    this.#effects.splice(0).forEach((effect) => effect.dispose());
  }

  play(effect: Effect, options: PlayOptions = {}): Instance {
    return this.use((c, id, core) => {
      const effectId = core.idOf(effect, "Effect", "effect");
      const overrides = Object.entries(
        record(record(options).overrides ?? {}, "options.overrides"),
      );
      const list = core.take(overrides.length * C.mote_override.SIZE);
      overrides.forEach(([name, given], index) => {
        const at = list + index * C.mote_override.SIZE;
        effect.slot(name, at + C.mote_override.slot);
        core.pack(value, given, name, at + C.mote_override.value);
      });
      const desc = core.pack(S.mote_play_desc, {
        ...options,
        transform: options.transform && new Address(packTransform(core, options.transform)),
        overrides: new Address(list),
        overrideCount: overrides.length,
      });
      const { at } = core.out(C.mote_instance.SIZE, (at) =>
        c.mote_world_play(at, id, effectId, desc),
      );
      core.made(core.heap.view.getBigUint64(at + C.mote_instance.id, true));
      return new Instance(
        this,
        effect,
        core.heap.view.getBigUint64(at + C.mote_instance.row, true),
      );
    });
  }

  #inPass(pass: ComputePass | undefined, call: (pass: bigint) => C.Status): this {
    const record = (pass: ComputePass) =>
      this.act(() => call(this.core.idOf(pass, "ComputePass", "pass")));
    if (pass) {
      record(pass);
    } else {
      inComputePass(this.#device, record);
    }
    return this;
  }

  /** Moves every instance on by `dt` seconds. With no pass, it opens one. */
  step(dt: number, pass?: ComputePass): this {
    const step = (pass: bigint) => this.core.c.mote_world_step(this.id, pass, finite(dt, "dt"));
    return this.core instanceof Device ? this.#inPass(pass, step) : this.act(() => step(0n));
  }

  /** Culls and sorts for one camera, after the steps and before `draw`. */
  prepare(target: Target, options: ShotOptions = {}, pass?: ComputePass): this {
    const { core } = this;
    return this.#inPass(pass, (pass) => {
      core.idOf(target, "Target", "target");
      const { width, height, pixelRatio } = target;
      const camera = new Address(
        packCamera(core, record(options).camera, width / pixelRatio, height / pixelRatio),
      );
      return core.c.mote_world_prepare(
        this.id,
        pass,
        core.pack(S.mote_shot, { ...options, target, camera }),
      );
    });
  }

  /** Draws what was prepared. Particles are tested against the pass's depth, and never write it. */
  draw(
    pass: RenderPass,
    options: { view?: number; layers?: readonly [first: number, last: number] } = {},
  ): this {
    const { view = 0, layers } = record(options);
    return this.act((c, id, core) =>
      c.mote_world_draw_view(
        id,
        core.idOf(pass, "RenderPass", "pass"),
        whole(view, "options.view"),
        ...layersOf(layers),
      ),
    );
  }

  /** Prepares and draws, in passes of its own. */
  render(target: Destination, options: ShotOptions = {}): this {
    this.#device.frame(() => {
      this.prepare(passOf(target).target, options);
      inRenderPass(this.#device, target, (pass) => this.draw(pass, { view: options.view }));
    });
    return this;
  }

  /** Makes ahead the pipelines that the loaded effects need in such a pass. */
  async compile(target: Destination, options: Pick<ShotOptions, "depth"> = {}): Promise<void> {
    const { depth } = record(options);
    const device = this.#device;
    this.act((c, id, core) =>
      c.mote_world_compile(
        id,
        packPass(core, target),
        depth ? core.idOf(depth, "Texture", "options.depth") : 0n,
      ),
    );
    await device.compiled();
  }

  /** In place of a prepare and a draw, for a world on the CPU. */
  vertices(options: VerticesOptions): Vertices {
    return this.use((c, id, core) => {
      const { camera, width, height, layers } = record(options);
      const [first, last] = layersOf(layers);
      const matrices = packCamera(
        core,
        camera,
        finite(width, "options.width"),
        finite(height, "options.height"),
      );
      const desc = core.pack(S.mote_vertices_desc, {
        ...options,
        camera: new Address(matrices),
        layers: { first, last },
      });
      return verticesOf(
        core,
        core.out(C.mote_vertices.SIZE, (at) => core.check(c.mote_world_vertices(id, desc, at))),
      );
    });
  }

  /** The picture that all round dots share, as premultiplied RGBA. */
  dotImage(): { width: number; height: number; data: Uint8Array<ArrayBuffer> } {
    return this.use((c, _, core) => {
      const size = 4 * C.MOTE_DOT_IMAGE_SIZE ** 2;
      const { at } = core.out(size, (at) => c.mote_dot_image_fill(at, size));
      return {
        width: C.MOTE_DOT_IMAGE_SIZE,
        height: C.MOTE_DOT_IMAGE_SIZE,
        data: core.heap.bytes.slice(at, at + size),
      };
    });
  }

  /** Solids that all instances meet, in place of any earlier ones. */
  setColliders(colliders: readonly Collider[]): this {
    return this.act((c, id, core) =>
      c.mote_world_set_colliders(
        id,
        core.list(S.mote_collider, colliders, "colliders", c.mote_collider_defaults),
        colliders.length,
      ),
    );
  }

  /** One of them travels there through the next step, and pushes what is in its way. */
  moveCollider(index: number, collider: Collider): this {
    return this.act((c, id, core) => {
      const { at } = core.out(C.mote_collider.SIZE, c.mote_collider_defaults);
      return c.mote_world_move_collider(
        id,
        whole(index, "index"),
        core.pack(S.mote_collider, collider, "collider", at),
      );
    });
  }

  /** For fields that follow the pointer. It is in the world's space. */
  setPointer(position: Vec3, state: "away" | "over" | "down" = "over"): this {
    return this.act((c, id, core) =>
      c.mote_world_set_pointer(
        id,
        core.pack(S.mote_vec3, position, "position"),
        wordIn(C.POINTER_STATE_WORDS, state, "state"),
      ),
    );
  }

  /** Takes those that have arrived, oldest first. From the GPU they are a frame or two late. */
  events(): ParticleEvent[] {
    return this.use((c, id, core) => {
      const events: ParticleEvent[] = [];
      for (const at = core.take(C.mote_particle_event.SIZE); c.mote_world_poll_events(id, at, 1);) {
        const event = core.view(at);
        events.push({
          kind: C.TRIGGER_EVENT_WORDS[
            event.u32(C.mote_particle_event.kind)
          ] as ParticleEvent["kind"],
          instance: core.heap.view.getBigUint64(
            at + C.mote_particle_event.instance + C.mote_instance.row,
            true,
          ),
          emitter: event.u32(C.mote_particle_event.emitter),
          particle: event.u32(C.mote_particle_event.particle),
          collider: event.u32(C.mote_particle_event.collider) | 0,
          position: vec3Of(event, C.mote_particle_event.position),
          normal: vec3Of(event, C.mote_particle_event.normal),
          velocity: vec3Of(event, C.mote_particle_event.velocity),
          value: event.u32(C.mote_particle_event.value),
        });
      }
      return events;
    });
  }

  get counts(): Counts {
    return this.use((c, id, core) =>
      countsOf(core.out(C.mote_world_counts.SIZE, (at) => c.mote_world_count(at, id))),
    );
  }

  /** Removes every instance. */
  clear(): this {
    return this.act((c, id) => c.mote_world_clear(id));
  }
}

/** @internal */
export function makeWorld(
  core: Core,
  gpu: bigint,
  options: WorldOptions,
  free?: () => void,
): World {
  return core.run(
    (c) => new World(core, c.mote_world_create(gpu, core.pack(S.mote_world_desc, options)), free),
  );
}

/** A world on the CPU alone, whose `vertices()` any renderer can draw. It needs no WebGPU. */
export async function createWorld(options: Omit<WorldOptions, "simulation"> = {}): Promise<World> {
  const core = new Core();
  const readPixels = (image: ImageBitmap) =>
    new Uint8Array(
      onCanvas(image, [image.width, image.height]).getImageData(0, 0, image.width, image.height)
        .data.buffer,
    );
  await core.start({ maxSide: CANVAS_SIDE, readPixels, copyImage() {} }); // it shows no video
  return makeWorld(core, 0n, options, () =>
    core.life.abort(new MoteError("handle", "The World was disposed.")),
  );
}
