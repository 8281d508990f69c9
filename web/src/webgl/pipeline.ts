// A pipeline, from the GLSL that tools/glsl.ts has made of its entry points.
import { readBlend, readStreams } from "../gpu/pipelines.js";
import * as C from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import type { Buffer } from "./buffer.js";
import { checked, GL, type Gl, linked } from "./context.js";
import type { Texture } from "./texture.js";

/** By entry point. */
export type Glsl = Record<string, string>;

export interface View {
  /** None for the canvas. */
  texture?: Texture;
  level: number;
}

export interface Span {
  buffer: Buffer;
  offset: number;
  size: number;
}

/** By group, and then by binding. */
export type Groups = (Span | View)[][];

const WITHOUT_GLSL = ["latch", "show", "from_layers"];
const BLOCK = /uniform (\w+)\{[^}]*?_group_(\d+)_binding_(\d+)/g;
const SAMPLER = /sampler\w+ (_group_(\d+)_binding_(\d+)_\w+)/g;
const FACTORS: Partial<Record<GPUBlendFactor, number>> = {
  zero: 0,
  one: 1,
  "one-minus-src-alpha": GL.ONE_MINUS_SRC_ALPHA,
};

interface Slot {
  group: number;
  binding: number;
  /** For a uniform block; otherwise it is a texture. */
  uniforms?: WebGLBuffer;
}

export class Pipeline {
  readonly entry: string;
  /** None for those that commands.ts carries out in another way. */
  readonly program?: WebGLProgram;
  readonly topology: GL;
  readonly #gl: Gl;
  readonly #source: string;
  readonly #blend?: GPUBlendComponent[];
  readonly #streams: ReturnType<typeof readStreams>;
  #slots?: Slot[];
  #flip!: WebGLUniformLocation | null;

  constructor(gl: Gl, glsl: Glsl, desc: Fields) {
    this.#gl = gl;
    this.entry = desc.text(C.mt_pipeline_desc.entry);
    const fragment = glsl[this.entry];
    const vertex = glsl[desc.text(C.mt_pipeline_desc.vertex_entry) || "cover"]!;
    const topology: C.Topology = desc.u32(C.mt_pipeline_desc.topology);
    if (!fragment && !WITHOUT_GLSL.includes(this.entry)) {
      throw new DOMException("This scene needs WebGPU.", "NotSupportedError");
    }
    this.program = fragment ? linked(gl, vertex, fragment) : undefined;
    this.topology = topology === C.Topology.TriangleStrip ? GL.TRIANGLE_STRIP : GL.TRIANGLES;
    this.#source = vertex + fragment;
    this.#streams = readStreams(desc);
    if (desc.u8(C.mt_pipeline_desc.colors + C.mt_color_output.blended)) {
      const rules = [C.mt_pipeline_desc.color_blend, C.mt_pipeline_desc.alpha_blend];
      this.#blend = rules.map((rule) => readBlend(desc.inner(rule)));
    }
  }

  /** Gives the view that it stores into, if it was a kernel. */
  use(groups: Groups, isOnCanvas: boolean): View | undefined {
    const gl = this.#gl;
    let stored: View | undefined;
    gl.useProgram(this.program!);
    (this.#slots ??= this.#findSlots()).forEach(({ group, binding, uniforms }, unit) => {
      const bound = groups[group]![binding]!;
      if (uniforms) {
        stored = "level" in bound ? bound : stored;
        gl.bindBufferBase(GL.UNIFORM_BUFFER, unit, uniforms);
        gl.bufferData(GL.UNIFORM_BUFFER, valuesOf(bound), GL.DYNAMIC_DRAW);
      } else {
        gl.activeTexture(GL.TEXTURE0 + unit + 1);
        if ("level" in bound) {
          bound.texture!.bind(bound.level);
        } else {
          bound.buffer.bindTexture();
        }
      }
    });
    gl.activeTexture(GL.TEXTURE0); // which no shader reads, so that it is free for uploads
    // A canvas's rows run upward, and a texture's are kept as WebGPU has them.
    gl.uniform1f(this.#flip, isOnCanvas ? 1 : -1);
    this.#setBlend();
    return stored;
  }

  /** Lends the vertex buffers to a draw. */
  withVertices(buffers: Buffer[], firstInstance: number, draw: () => void): void {
    const gl = this.#gl;
    this.#streams.forEach(({ arrayStride, stepMode, attributes }, index) => {
      buffers[index]!.bindArray(GL.ARRAY_BUFFER);
      for (const { shaderLocation, format, offset } of attributes) {
        const start = offset + (stepMode ? firstInstance * arrayStride : 0);
        const components = Number(/x(\d)/.exec(format)?.[1] ?? 1);
        gl.enableVertexAttribArray(shaderLocation);
        gl.vertexAttribDivisor(shaderLocation, stepMode ? 1 : 0);
        if (format.startsWith("uint32")) {
          gl.vertexAttribIPointer(shaderLocation, components, GL.UNSIGNED_INT, arrayStride, start);
        } else {
          const type = format.startsWith("float32")
            ? GL.FLOAT
            : format.startsWith("float16")
              ? gl.HALF_FLOAT
              : GL.UNSIGNED_BYTE;
          gl.vertexAttribPointer(shaderLocation, components, type, true, arrayStride, start);
        }
      }
    });
    draw();
    for (const { attributes } of this.#streams) {
      attributes.forEach(({ shaderLocation }) => gl.disableVertexAttribArray(shaderLocation));
    }
  }

  release(): void {
    this.#gl.deleteProgram(this.program ?? null);
    this.#slots?.forEach(({ uniforms }) => this.#gl.deleteBuffer(uniforms ?? null));
  }

  #setBlend(): void {
    const gl = this.#gl;
    const [color, alpha] = this.#blend ?? [];
    gl[color ? "enable" : "disable"](GL.BLEND);
    if (color && alpha) {
      gl.blendEquation(color.operation === "max" ? gl.MAX : gl.FUNC_ADD);
      gl.blendFuncSeparate(
        FACTORS[color.srcFactor!]!,
        FACTORS[color.dstFactor!]!,
        FACTORS[alpha.srcFactor!]!,
        FACTORS[alpha.dstFactor!]!,
      );
    }
  }

  /** A slot's place in the list is its block's binding, or one less than its texture's unit. */
  #findSlots(): Slot[] {
    const gl = this.#gl;
    const program = checked(gl, this.program!);
    const slots: Slot[] = [];
    for (const [, name, group, binding] of this.#source.matchAll(BLOCK)) {
      const index = gl.getUniformBlockIndex(program, name!);
      if (index !== gl.INVALID_INDEX) {
        gl.uniformBlockBinding(program, index, slots.length);
        slots.push({ group: +group!, binding: +binding!, uniforms: gl.createBuffer() });
      }
    }
    for (const [, name, group, binding] of this.#source.matchAll(SAMPLER)) {
      const unit = slots.push({ group: +group!, binding: +binding! });
      gl.uniform1i(gl.getUniformLocation(program, name!), unit);
    }
    this.#flip = gl.getUniformLocation(program, "flip");
    return slots;
  }
}

/** A block is a whole number of vectors. In place of a storage texture, a kernel has its size. */
function valuesOf(bound: Span | View): ArrayBufferView {
  return "level" in bound
    ? new Uint32Array([...bound.texture!.sizeAt(bound.level), 0, 0])
    : bound.buffer.bytes.subarray(bound.offset, bound.offset + ((bound.size + 15) & -16));
}
