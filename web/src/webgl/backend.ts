// The device of src/gpu/web/imports.h on WebGL 2. It runs the shaders of tools/glsl.ts, and no others.
import type { Bytes } from "../download.js";
import type { Copier } from "../library/copier.js";
import type { Backend } from "../runtime/backend.js";
import * as C from "../wasm/generated/c.js";
import { Fields, type Heap, Status } from "../wasm/heap.js";
import { Buffer } from "./buffer.js";
import { Commands, type Group } from "./commands.js";
import { fitCanvas, GL, type Gl, newTexture, openGl } from "./context.js";
import { Pace } from "./pace.js";
import { type Glsl, Pipeline, type View } from "./pipeline.js";
import { Texture } from "./texture.js";

const MOST_BYTES = 2 ** 28; // in a buffer
const POLL_MS = 8;

interface Made {
  release?(): void;
}

export class WebGl implements Backend, Copier {
  readonly name = "webgl";
  readonly maxSide: number;
  readonly pace = new Pace();
  readonly #gl: Gl;
  readonly #objects: (object | undefined)[] = [];
  readonly #framebuffer: WebGLFramebuffer;
  readonly #halfFloats: number;
  readonly #compiling = new Set<WebGLProgram>();
  #glsl!: Glsl;

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, onLost: () => void) {
    const gl = (this.#gl = openGl(canvas, signal, onLost));
    const hasFloats = ["float", "half_float"].some((kind) =>
      gl.getExtension(`EXT_color_buffer_${kind}`),
    );
    this.maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.#halfFloats = hasFloats ? gl.RGBA16F : gl.RGBA8;
    this.#framebuffer = gl.createFramebuffer();
    signal.addEventListener("abort", () => {
      this.#objects.splice(0).forEach((made?: Made) => made?.release?.());
      gl.deleteFramebuffer(this.#framebuffer);
    });
  }

  async imports(heap: Heap, isBackdrop: boolean): Promise<WebAssembly.ModuleImports> {
    this.#glsl = (
      await (isBackdrop ? import("packed:backdrop-glsl") : import("packed:library-glsl"))
    ).default as unknown as Glsl;
    const objects = this.#objects;
    const commands = new Commands(this.#gl, objects, this.#framebuffer);
    const fields = (address: number) => new Fields(heap, address);
    return {
      open: (info: number) => this.#describe(heap, info),
      poll: () => (this.#isCompiling() ? Status.Pending : Status.Ok),
      state: () => Status.Ok,
      surfaceFormat: () => C.Format.Rgba8,
      submit: (list: number, size: number) => commands.play(fields(list), size),
      acquire: (_: number, width: number, height: number) =>
        fitCanvas(this.#gl.canvas, width, height),

      create: (object: number, kind: C.MtObjectKind, _name: number, desc: number) => {
        objects[object] = this.#make(kind, fields(desc));
        return Status.Ok;
      },

      release: (object: number) => {
        const made = objects[object] as (Made & Partial<Pipeline>) | undefined;
        this.#compiling.delete(made?.program as WebGLProgram);
        made?.release?.();
        objects[object] = undefined;
      },

      writeBuffer(at: number, data: number) {
        const span = fields(at);
        (objects[span.u32(C.mt_span.buffer)] as Buffer).write(
          span.u64(C.mt_span.offset),
          heap.bytes.subarray(data, data + span.u64(C.mt_span.size)),
        );
      },

      writeTexture(at: number, data: number, pitch: number) {
        const box = fields(at);
        const size = pitch * box.u32(C.mt_texels.height) * box.u32(C.mt_texels.layers);
        const texture = objects[box.u32(C.mt_texels.texture)] as Texture;
        texture.write(box, heap.bytes.subarray(data, data + size), pitch);
      },
    };
  }

  compiled(): Promise<unknown> {
    return new Promise(requestAnimationFrame);
  }

  async finished(): Promise<void> {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    gl.deleteSync(fence);
  }

  copyImage(image: TexImageSource, object: number): void {
    (this.#objects[object] as Texture).writeImage(image);
  }

  readPixels(image: ImageBitmap): Bytes {
    const gl = this.#gl;
    const texture = newTexture(gl, GL.TEXTURE_2D, GL.NEAREST);
    const pixels = new Uint8Array(4 * image.width * image.height);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, image.width, image.height, GL.RGBA, GL.UNSIGNED_BYTE, pixels);
    gl.deleteTexture(texture);
    return pixels;
  }

  #describe(heap: Heap, info: number): boolean {
    const put = (offset: number, value: number) => heap.putWord(info + offset, value);
    put(C.mote_device_info.max_buffer_size, MOST_BYTES);
    put(C.mote_device_info.max_storage_binding_size, MOST_BYTES);
    put(C.mote_device_info.max_uniform_binding_size, 65536);
    put(C.mote_device_info.max_texture_size, this.maxSide);
    put(C.mote_device_info.max_texture_layers, 256);
    put(C.mote_device_info.max_storage_buffers, 8);
    put(C.mote_device_info.max_workgroup_invocations, 256);
    put(C.mote_device_info.max_workgroup_memory, 16384);
    this.pace.follow((quads) => put(C.mote_device_info.max_quads, quads));
    return true;
  }

  #isCompiling(): boolean {
    const gl = this.#gl;
    const status = this.#compiling.size && gl.getExtension("KHR_parallel_shader_compile");
    for (const program of this.#compiling) {
      if (!status || gl.getProgramParameter(program, status.COMPLETION_STATUS_KHR)) {
        this.#compiling.delete(program);
      }
    }
    return this.#compiling.size > 0;
  }

  #at<Thing>(fields: Fields, offset: number): Thing {
    return this.#objects[fields.u32(offset)] as Thing;
  }

  #makeGroup(desc: Fields): Group {
    const bound: Group["bound"] = [];
    const count = desc.u32(C.mt_group_desc.count);
    desc.array(C.mt_group_desc.entries, count, C.mt_group_entry.SIZE, (entry) => {
      const thing = this.#at<Buffer | View>(entry, C.mt_group_entry.object);
      const [offset, size] = [entry.u64(C.mt_group_entry.offset), entry.u64(C.mt_group_entry.size)];
      bound[entry.u32(C.mt_group_entry.binding)] =
        thing instanceof Buffer ? { buffer: thing, offset, size } : thing;
    });
    return { bound, dynamic: this.#at(desc, C.mt_group_desc.layout) };
  }

  #make(kind: C.MtObjectKind, desc: Fields): object | undefined {
    switch (kind) {
      case C.MtObjectKind.Buffer:
        return new Buffer(this.#gl, desc.u64(C.mt_buffer_desc.size));
      case C.MtObjectKind.Texture:
        return new Texture(this.#gl, desc, this.#halfFloats);
      case C.MtObjectKind.View: {
        const texture = this.#at<Texture>(desc, C.mt_view_desc.texture);
        return { texture, level: desc.u32(C.mt_view_desc.level) } satisfies View;
      }
      case C.MtObjectKind.Surface:
        return { level: 0 } satisfies View;
      case C.MtObjectKind.Layout:
        return dynamicBindings(desc);
      case C.MtObjectKind.Group:
        return this.#makeGroup(desc);
      case C.MtObjectKind.Pipeline: {
        const pipeline = new Pipeline(this.#gl, this.#glsl, desc);
        if (pipeline.program) {
          this.#compiling.add(pipeline.program);
        }
        return pipeline;
      }
    }
    return undefined;
  }
}

function dynamicBindings(layout: Fields): number[] {
  const count = layout.u32(C.mt_layout_desc.count);
  const isDynamic = (type: C.MtSlotType) => type === C.MtSlotType.DynamicUniform;
  return layout
    .array(C.mt_layout_desc.entries, count, C.mt_layout_entry.SIZE, (entry) => entry)
    .filter((entry) => isDynamic(entry.u32(C.mt_layout_entry.type)))
    .map((entry) => entry.u32(C.mt_layout_entry.binding))
    .sort((a, b) => a - b);
}
