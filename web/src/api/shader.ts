import type { Param } from "../types.js";
import { record, whole } from "../wasm/arguments.js";
import * as S from "../wasm/generated/structs.js";
import { Buffer, type Span } from "./buffer.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import { type Code, readCode } from "./parts.js";
import {
  type Destination,
  type DispatchOptions,
  type DrawOptions,
  inComputePass,
  inRenderPass,
  packDraw,
  packPass,
} from "./pass.js";
import { leaveToOwner } from "./resource.js";
import { Target } from "./target.js";
import { Texture } from "./texture.js";
import type { Compare, Filter, Numbers, Wrap } from "./types.js";
import { uniformsOf } from "./uniforms.js";
import { value } from "./writers.js";

/**
 * Numbers are converted to the declared type, and fill it in order with no padding. A string is a
 * CSS colour. An ArrayBuffer or a DataView is already in WGSL's layout. An object sets members of
 * a struct, and an array of objects those of an array.
 */
export type ShaderValue =
  | Numbers
  | string
  | ArrayBuffer
  | DataView
  | Texture
  | Target
  | Buffer
  | ShaderValues
  | readonly ShaderValues[];

export interface ShaderValues {
  readonly [name: string]: ShaderValue | undefined;
}

export interface SamplerOptions {
  filter?: Filter;
  wrapX?: Wrap;
  wrapY?: Wrap;
  wrapZ?: Wrap;
  /** Up to 16. */
  anisotropy?: number;
  /** For a sampler_comparison. */
  compare?: Compare;
}

const isPlain = (given: unknown): given is ShaderValues =>
  (given as object | null)?.constructor === Object;

/** WGSL, with its values set by name. */
export class Shader extends GpuResource {
  readonly [Symbol.toStringTag] = "Shader";

  /** Sets a uniform, storage, an override or a texture, by a path such as "u.lights[2].color". */
  set(path: string, value: ShaderValue): this;
  set(values: ShaderValues): this;
  set(path: string | ShaderValues, given?: ShaderValue): this {
    if (typeof path !== "string") {
      Object.entries(record(path, "values")).forEach(
        ([key, inner]) => inner === undefined || this.set(key, inner),
      );
    } else if (isPlain(given)) {
      Object.entries(given).forEach(
        ([key, inner]) => inner === undefined || this.set(`${path}.${key}`, inner),
      );
    } else if (Array.isArray(given) && isPlain(given[0])) {
      given.forEach((inner: ShaderValues, index) => this.set(`${path}[${index}]`, inner));
    } else {
      this.act((c, id, core) => {
        const name = core.text(path, "path");
        const bound = given instanceof Target ? given.texture : given;
        return bound instanceof Texture
          ? c.mote_shader_set_texture(id, name, core.idOf(bound, "Texture", path))
          : bound instanceof Buffer
            ? c.mote_shader_set_buffer(id, name, core.idOf(bound, "Buffer", path))
            : c.mote_shader_set(
                id,
                name,
                core.pack(
                  value,
                  typeof bound === "string" ? this.#color(path, bound) : bound,
                  path,
                ),
              );
      });
    }
    return this;
  }

  #color(path: string, text: string): number[] {
    const channels = this.core.view(this.core.pack(S.mote_color, text, path));
    return channels.array(0, Math.max(Math.min(this.get(path).length, 4), 3), 4, (channel) =>
      channel.f32(0),
    );
  }

  /** The numbers that were last set there, not what the GPU has written since. */
  get(path: string): number[] {
    return this.use((c, id, core) => {
      const [name, countAt] = [core.text(path, "path"), core.take(4)];
      core.check(c.mote_shader_get(id, name, 0, 0, countAt));
      const count = core.view(countAt).u32(0);
      const numbers = core.out(8 * count, (at) =>
        core.check(c.mote_shader_get(id, name, at, count, 0)),
      );
      return numbers.array(0, count, 8, (number) => number.f64(0));
    });
  }

  /** Its uniforms that are numbers or vectors, for a panel. */
  get params(): Param[] {
    return this.use((c, id, core) => uniformsOf(core.view(c.mote_shader_reflection(id))));
  }

  /** Gives a storage array with no fixed length that many elements, all zero. */
  setLength(name: string, length: number): this {
    return this.act((c, id, core) =>
      c.mote_shader_set_length(id, core.text(name, "name"), BigInt(whole(length, "length"))),
    );
  }

  /** Binds part of a buffer, from a multiple of 256 bytes. */
  setBufferSpan(name: string, buffer: Buffer, span: Required<Span>): this {
    const { offset, size } = record(span, "span");
    return this.act((c, id, core) =>
      c.mote_shader_set_buffer_range(
        id,
        core.text(name, "name"),
        core.idOf(buffer, "Buffer", "buffer"),
        BigInt(whole(offset, "span.offset")),
        BigInt(whole(size, "span.size")),
      ),
    );
  }

  /** Binds one mip level. */
  setTextureLevel(name: string, texture: Texture, level: number): this {
    return this.act((c, id, core) =>
      c.mote_shader_set_texture_level(
        id,
        core.text(name, "name"),
        core.idOf(texture, "Texture", "texture"),
        whole(level, "level"),
      ),
    );
  }

  /** Until then, `sky_sampler` follows the texture `sky`, and any other is linear and clamped. */
  setSampler(name: string, options: SamplerOptions): this {
    return this.act((c, id, core) =>
      c.mote_shader_set_sampler(
        id,
        core.text(name, "name"),
        core.pack(S.mote_sampler_desc, options),
      ),
    );
  }

  /** The buffer behind a storage variable, to read or to give to another shader. */
  buffer(name: string): Buffer {
    return this.use(
      (c, id, core) =>
        new Buffer(core, c.mote_shader_buffer(id, core.text(name, "name")), leaveToOwner),
    );
  }

  /** A render pass with one draw. With no vertex stage, a shader covers the target. */
  render(target: Destination, options?: DrawOptions): this {
    this.use(() => inRenderPass(this.core, target, (pass) => pass.draw(this, options)));
    return this;
  }

  /** A compute pass with one dispatch. */
  compute(options: DispatchOptions): this {
    this.use(() => inComputePass(this.core, (pass) => pass.dispatch(this, options)));
    return this;
  }

  /** Makes ahead the pipeline for such a draw, or with no target those for compute. */
  async compile(target?: Destination, options: DrawOptions = {}): Promise<void> {
    this.act((c, id, core) =>
      target === undefined
        ? c.mote_compile_dispatch(id, 0)
        : c.mote_compile_draw(id, packPass(core, target), packDraw(core, options)),
    );
    await this.core.compiled();
  }

  /** Replaces the code, and keeps the values that still fit. If the new code fails, the old stays. */
  async reload(code: Code): Promise<void> {
    const parts = await readCode(this.core, code);
    await this.act((c, id, core) =>
      c.mote_shader_reload(id, core.pack(S.mote_parts, parts())),
    ).ready();
  }

  /** @internal */
  ready(): Promise<void> {
    return this.core.until(() => this.core.c.mote_shader_poll(this.id));
  }
}

/** A shader for a batch's quads. Its own uniforms and textures are set on `shader`. */
export class QuadShader extends GpuResource {
  readonly [Symbol.toStringTag] = "QuadShader";
  readonly shader: Shader = new Shader(
    this.core,
    this.core.c.mote_quad_shader_get_shader(this.id),
    leaveToOwner,
  );
}

async function finish<Made extends GpuResource>(
  made: Made,
  shader: Shader,
  values: ShaderValues,
): Promise<Made> {
  try {
    await shader.set(values).ready();
    return made;
  } catch (error) {
    made.dispose();
    throw error;
  }
}

/** @internal */
export async function makeShader(core: Device, code: Code, values: ShaderValues): Promise<Shader> {
  const parts = await readCode(core, code);
  const shader = core.run(
    (c) =>
      new Shader(
        core,
        c.mote_shader_create_from(core.gpu, core.pack(S.mote_shader_desc, { parts: parts() })),
      ),
  );
  return finish(shader, shader, values);
}

/** @internal */
export async function makeQuadShader(
  core: Device,
  code: Code,
  values: ShaderValues,
): Promise<QuadShader> {
  const parts = await readCode(core, code);
  const made = core.run(
    (c) =>
      new QuadShader(
        core,
        c.mote_quad_shader_create(core.gpu, core.pack(S.mote_quad_shader_desc, { parts: parts() })),
      ),
  );
  return finish(made, made.shader, values);
}
