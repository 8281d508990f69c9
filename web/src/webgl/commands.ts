// Plays the list of commands in src/gpu/commands.h, as far as the shaders of tools/glsl.ts use them.
import * as C from "../wasm/generated/c.js";
import { MtOperation as Operation } from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import type { Buffer } from "./buffer.js";
import { GL, type Gl } from "./context.js";
import { feed } from "./feed.js";
import type { Groups, Pipeline, Span, View } from "./pipeline.js";
import type { Texture } from "./texture.js";

export interface Group {
  /** By binding. */
  bound: (Span | View)[];
  /** The bindings that have dynamic offsets, in order. */
  dynamic: number[];
}

export class Commands {
  readonly #gl: Gl;
  readonly #objects: unknown[];
  readonly #framebuffer: WebGLFramebuffer;
  readonly #groups: Groups = [];
  readonly #vertices: Buffer[] = [];
  #indices!: Buffer;
  #pipeline!: Pipeline;
  #target!: View;

  constructor(gl: Gl, objects: unknown[], framebuffer: WebGLFramebuffer) {
    this.#gl = gl;
    this.#objects = objects;
    this.#framebuffer = framebuffer;
  }

  play(list: Fields, size: number): void {
    for (let at = 0; at < size; at += list.u32(at + C.mt_command.size)) {
      this.#run(list.u32(at + C.mt_command.operation), list.inner(at + C.mt_command.SIZE));
    }
  }

  #at<Thing>(fields: Fields, offset: number): Thing {
    return this.#objects[fields.u32(offset)] as Thing;
  }

  #aim({ texture, level }: View): void {
    const gl = this.#gl;
    gl.bindFramebuffer(GL.FRAMEBUFFER, texture ? this.#framebuffer : null);
    texture?.attach(level);
    gl.viewport(0, 0, ...(texture?.sizeAt(level) ?? [gl.canvas.width, gl.canvas.height]));
  }

  #begin(body: Fields): void {
    const color = body.inner(C.mt_begin_render.colors);
    const target = (this.#target = this.#at<View>(color, C.mt_attachment.view));
    const load: C.MtLoad = body.u32(C.mt_begin_render.color_load);
    // Only the passes that make mipmaps draw on a later level.
    if (target.level === 1) {
      target.texture!.makeMipmaps();
    } else if (target.level === 0) {
      this.#aim(target);
      if (load === C.MtLoad.Clear) {
        const clear = color.array(C.mt_attachment.clear, 4, 4, (channel) => channel.f32(0));
        this.#gl.clearBufferfv(this.#gl.COLOR, 0, clear);
      }
    }
  }

  #setGroup(body: Fields): void {
    const { bound, dynamic } = this.#at<Group>(body, C.mt_set_group.group);
    const moved = (this.#groups[body.u32(C.mt_set_group.index)] = bound.slice());
    dynamic.forEach((binding, index) => {
      const span = bound[binding] as Span;
      moved[binding] = {
        ...span,
        offset: span.offset + body.u32(C.mt_set_group.offsets + 4 * index),
      };
    });
  }

  #draw(
    [count, instances, first, firstInstance]: ArrayLike<number> & Iterable<number>,
    isIndexed = false,
  ) {
    const gl = this.#gl;
    const pipeline = this.#pipeline;
    if (pipeline.program && count && instances) {
      pipeline.use(this.#groups, !this.#target.texture);
      pipeline.withVertices(this.#vertices, firstInstance!, () => {
        if (isIndexed) {
          this.#indices.bindArray(GL.ELEMENT_ARRAY_BUFFER);
          gl.drawElementsInstanced(
            pipeline.topology,
            count,
            GL.UNSIGNED_INT,
            4 * first!,
            instances,
          );
        } else {
          gl.drawArraysInstanced(pipeline.topology, first!, count, instances);
        }
      });
    }
  }

  #dispatch(): void {
    const pipeline = this.#pipeline;
    if (pipeline.program) {
      this.#aim(pipeline.use(this.#groups, false)!);
      this.#gl.drawArrays(GL.TRIANGLES, 0, 3);
    } else {
      feed(pipeline.entry === "latch", this.#groups[0] as Span[]);
    }
  }

  #run(operation: Operation, body: Fields): void {
    const bytesAt = (buffer: number, offset: number) =>
      this.#at<Buffer>(body, buffer).bytes.subarray(body.u64(offset));
    switch (operation) {
      case Operation.BeginRender:
        return this.#begin(body);
      case Operation.SetPipeline:
        this.#pipeline = this.#at(body, C.mt_binding.object);
        return;
      case Operation.SetGroup:
        return this.#setGroup(body);
      case Operation.SetVertices:
        this.#vertices[body.u32(C.mt_binding.index)] = this.#at(body, C.mt_binding.object);
        return;
      case Operation.SetIndices:
        this.#indices = this.#at(body, C.mt_binding.object);
        return;
      case Operation.Draw:
      case Operation.DrawIndexed: {
        const counts = body.array(C.mt_counts.counts, 4, 4, (count) => count.u32(0));
        return this.#draw(counts, operation === Operation.DrawIndexed);
      }
      case Operation.DrawIndirect: {
        const { buffer, byteOffset } = bytesAt(C.mt_span.buffer, C.mt_span.offset);
        return this.#draw(new Uint32Array(buffer, byteOffset, 4));
      }
      case Operation.Dispatch:
        return this.#dispatch();
      case Operation.CopyBuffer: {
        const from = bytesAt(C.mt_copy_buffer.from, C.mt_copy_buffer.from_offset);
        return this.#at<Buffer>(body, C.mt_copy_buffer.to).write(
          body.u64(C.mt_copy_buffer.to_offset),
          from.subarray(0, body.u64(C.mt_copy_buffer.size)),
        );
      }
      case Operation.BufferToTexture: {
        const box = body.inner(C.mt_copy_rows.texels);
        const rows = bytesAt(C.mt_copy_rows.buffer, C.mt_copy_rows.offset);
        const pitch = body.u32(C.mt_copy_rows.pitch);
        return this.#at<Texture>(box, C.mt_texels.texture).write(box, rows, pitch);
      }
      case Operation.CopyTexture: {
        const box = body.inner(C.mt_copy_texture.from);
        const to = this.#at<Texture>(body, C.mt_copy_texture.to + C.mt_texels.texture);
        this.#gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
        return to.copyFrom(this.#at(box, C.mt_texels.texture), box);
      }
    }
  }
}
