import { record, whole } from "../wasm/arguments.js";
import * as S from "../wasm/generated/structs.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import type { Bytes, Named } from "./types.js";

/** Give a size in bytes, which are then zeros, or the data. */
export type BufferOptions = Named & ({ size: number } | { data: Bytes });

/** In bytes. By default it runs from the start to the end. */
export interface Span {
  offset?: number;
  size?: number;
}

const big = (value: unknown, name: string) => BigInt(whole(value, name));

/**
 * GPU memory for storage, uniforms, vertices or indirect arguments. Changes take effect in the
 * order of their calls. Their offsets and sizes are multiples of 4.
 */
export class Buffer extends GpuResource {
  readonly [Symbol.toStringTag] = "Buffer";

  /** In bytes. */
  get size(): number {
    return this.use((c, id) => Number(c.mote_buffer_size(id)));
  }

  /** WebGPU's own object. A shader's buffer gets another when its length changes. */
  get gpuBuffer(): GPUBuffer {
    return this.use((c, id) => this.core.table.get(c.bufferObject(id)));
  }

  write(data: Bytes, offset = 0): this {
    return this.act((c, id, core) =>
      c.mote_buffer_write(id, big(offset, "offset"), core.bytes(data, "data"), data.byteLength),
    );
  }

  #span(span: Span): [offset: bigint, size: bigint] {
    const { offset = 0, size = Math.max(this.size - offset, 0) } = record(span, "span");
    return [big(offset, "span.offset"), big(size, "span.size")];
  }

  clear(span: Span = {}): this {
    return this.act((c, id) => c.mote_buffer_clear(id, ...this.#span(span)));
  }

  /** Copies a span of another buffer to `offset` in this one. */
  copyFrom(source: Buffer, span: Span = {}, offset = 0): this {
    return this.act((c, id, core) =>
      c.mote_buffer_copy(
        id,
        big(offset, "offset"),
        core.idOf(source, "Buffer", "source"),
        ...source.#span(span),
      ),
    );
  }

  /** Its bytes, after all that has been recorded so far. */
  async read(span: Span = {}): Promise<ArrayBuffer> {
    const [offset, size] = this.#span(span);
    return this.use((c, id) =>
      this.core.read(c.mote_buffer_read(id, offset, Number(size)), Number(size)),
    );
  }
}

/** @internal */
export function makeBuffer(core: Device, options: BufferOptions): Buffer {
  const { data } = record(options) as { data?: Bytes };
  const desc = { ...options, ...(data && { size: data.byteLength }) };
  return core.run(
    (c) => new Buffer(core, c.mote_buffer_create(core.gpu, core.pack(S.mote_buffer_desc, desc))),
  );
}
