export { Status } from "./generated/c.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A module's memory. Views die when it grows, so they are taken from here each time. */
export class Heap {
  memory!: WebAssembly.Memory;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.memory.buffer);
      this.#view = new DataView(this.memory.buffer);
    }
    return this.#bytes;
  }

  get view(): DataView {
    void this.bytes;
    return this.#view;
  }

  /** The terminated string at an address; "" for NULL. */
  text(address: number): string {
    const bytes = this.bytes;
    return address ? decoder.decode(bytes.subarray(address, bytes.indexOf(0, address))) : "";
  }

  /** Writes a terminated string, cut to fit. */
  putText(address: number, capacity: number, text: string): void {
    const { written } = encoder.encodeInto(
      text,
      this.bytes.subarray(address, address + capacity - 1),
    );
    this.bytes[address + written] = 0;
  }

  putWord(address: number, word: number): void {
    this.view.setUint32(address, word, true);
  }
}

/**
 * Reads a C struct's fields, by the offsets in generated/c.ts: `span.u32(mt_span.buffer)`.
 * Make a new one after each call into wasm.
 */
export class Fields {
  readonly #view: DataView;

  constructor(
    readonly heap: Heap,
    readonly at: number,
  ) {
    this.#view = heap.view;
  }

  u8(offset: number): number {
    return this.#view.getUint8(this.at + offset);
  }

  u16(offset: number): number {
    return this.#view.getUint16(this.at + offset, true);
  }

  u32(offset: number): number {
    return this.#view.getUint32(this.at + offset, true);
  }

  u64(offset: number): number {
    return this.u32(offset) + this.u32(offset + 4) * 2 ** 32;
  }

  f32(offset: number): number {
    return this.#view.getFloat32(this.at + offset, true);
  }

  f64(offset: number): number {
    return this.#view.getFloat64(this.at + offset, true);
  }

  /** A `const char *`. */
  text(offset: number): string {
    return this.heap.text(this.u32(offset));
  }

  /** A struct inside this one. */
  inner(offset: number): Fields {
    return new Fields(this.heap, this.at + offset);
  }

  /** The first `count` items of an array inside this struct, each of `size` bytes. */
  array<Item>(offset: number, count: number, size: number, read: (item: Fields) => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) {
      items.push(read(this.inner(offset + items.length * size)));
    }
    return items;
  }
}
