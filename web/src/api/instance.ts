import { finite, isList, record, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Fields } from "../wasm/heap.js";
import type { Core } from "./core.js";
import type { Effect } from "./effect.js";
import type { Color, Matrix, Numbers, Quaternion, Vec3 } from "./types.js";
import type { World } from "./world.js";
import { array, bool, f32, value } from "./writers.js";

/** An affine matrix; or a scale, then a rotation, then a position. */
export type Transform = Matrix | { position?: Vec3; rotation?: Quaternion; scale?: number | Vec3 };

/** A string is read as an effect file's would be. */
export type ParamValue = Numbers | string;

/** In the world's space. */
export interface Birth {
  position: Vec3;
  velocity?: Vec3;
  color?: Color;
  size?: number;
}

export interface EmitOptions {
  /** Default the first. */
  emitter?: string;
  /** Particles for each birth of a list. */
  each?: number;
  /** Adds the emitter's shape and speed to each position and velocity. */
  scatter?: boolean;
}

/** On the GPU, the numbers of particles are a frame or two old. */
export interface Counts {
  instances: number;
  /** Live particles. */
  alive: number;
  /** Births that found no room. */
  dropped: number;
}

/** @internal */
export const countsOf = (counts: Fields): Counts => ({
  instances: counts.u32(C.mote_world_counts.instances),
  alive: counts.u64(C.mote_world_counts.alive),
  dropped: counts.u64(C.mote_world_counts.dropped),
});

/** @internal */
export const vec3Of = (fields: Fields, offset: number) =>
  fields.array(offset, 3, 4, (axis) => axis.f32(0)) as [number, number, number];

/** @internal */
export function packTransform(core: Core, given: Transform): number {
  const at = core.take(C.mote_transform.SIZE);
  if (isList(given)) {
    core.c.mote_transform_from_matrix(at, core.pack(array(f32, 16), given, "transform"));
  } else {
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = record(given, "transform");
    core.c.mote_transform_of(
      at,
      core.pack(S.mote_vec3, position, "transform.position"),
      core.pack(S.mote_quat, rotation, "transform.rotation"),
      core.pack(
        S.mote_vec3,
        typeof scale === "number" ? [scale, scale, scale] : scale,
        "transform.scale",
      ),
    );
  }
  return at;
}

/** One playing effect. It frees itself when it is done, and calls on it then do nothing. */
export class Instance {
  readonly #world: World;
  readonly #effect: Effect;
  /** Events name it by this. */
  readonly id: bigint;

  /** @internal */
  constructor(world: World, effect: Effect, id: bigint) {
    this.#world = world;
    this.#effect = effect;
    this.id = id;
  }

  #use<Result>(calls: (c: Core["c"], self: number, core: Core) => Result): Result {
    return this.#world.use((c, world, core) => {
      const self = core.take(C.mote_instance.SIZE);
      core.heap.view.setBigUint64(self + C.mote_instance.id, world, true);
      core.heap.view.setBigUint64(self + C.mote_instance.row, this.id, true);
      return calls(c, self, core);
    });
  }

  #act(call: (c: Core["c"], self: number, core: Core) => C.Status): this {
    this.#use((c, self, core) => core.check(call(c, self, core)));
    return this;
  }

  /** Whether its last particle has died. */
  get done(): boolean {
    return this.#world.disposed || this.#use((c, self) => c.mote_instance_is_done(self) > 0);
  }

  get counts(): Counts {
    return this.#use((c, self, core) =>
      countsOf(core.out(C.mote_world_counts.SIZE, (at) => c.mote_instance_count(at, self))),
    );
  }

  /** A sphere that holds all that it draws. */
  get bounds(): { center: [number, number, number]; radius: number } {
    return this.#use((c, self, core) => {
      const bounds = core.out(C.mote_bounds.SIZE, (at) => c.mote_instance_bounds(at, self));
      return {
        center: vec3Of(bounds, C.mote_bounds.center),
        radius: bounds.f32(C.mote_bounds.radius),
      };
    });
  }

  /** It travels there through the next step, and leaves an even trail. */
  move(transform: Transform): this {
    return this.#act((c, self, core) => c.mote_instance_move(self, packTransform(core, transform)));
  }

  /** It is there at once. */
  teleport(transform: Transform): this {
    return this.#act((c, self, core) =>
      c.mote_instance_teleport(self, packTransform(core, transform)),
    );
  }

  /** Changes a live parameter, such as "sparks.rate", for this instance alone. */
  set(name: string, given: ParamValue): this {
    return this.#act((c, self, core) =>
      c.mote_instance_set(self, this.#effect.slot(name), core.pack(value, given, name)),
    );
  }

  setTint(tint: Color): this {
    return this.#act((c, self, core) =>
      c.mote_instance_set_tint(self, core.pack(S.mote_color, tint, "tint")),
    );
  }

  /** Of its clock. */
  setSpeed(speed: number): this {
    return this.#act((c, self) => c.mote_instance_set_speed(self, finite(speed, "speed")));
  }

  setPaused(paused: boolean): this {
    return this.#act(
      (c, self, core) => (
        core.pack(bool, paused, "paused"),
        c.mote_instance_set_paused(self, paused)
      ),
    );
  }

  /** Adds particles at the next step: so many at the emitter's own place, or those of a list. */
  emit(births: number | readonly Birth[], options: EmitOptions = {}): this {
    const { emitter, ...rest } = record(options);
    return this.#act((c, self, core) => {
      const desc = Array.isArray(births)
        ? { ...rest, births, count: births.length }
        : { ...rest, count: whole(births, "births") };
      return c.mote_instance_emit(
        self,
        emitter === undefined ? 0 : core.text(emitter, "options.emitter"),
        core.pack(S.mote_emit_desc, desc),
      );
    });
  }

  /** Ends its births, and lets it fade out. */
  stop(): this {
    return this.#act((c, self) => c.mote_instance_stop(self));
  }

  /** Removes it now. */
  dispose(): void {
    if (!this.done) {
      this.#act((c, self) => c.mote_instance_kill(self));
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
