const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** `mote_status`, as far as TypeScript needs it. */
export const enum Status {
  Ok = 0,
  Pending = 1,
  Memory = 7,
  Shader = 8,
  Device = 9,
}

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

  putWords(address: number, ...words: number[]): void {
    words.forEach((word, index) => this.view.setUint32(address + 4 * index, word, true));
  }
}

/** Reads a C struct's fields in their order. Make a new one after each call into wasm. */
export class Fields {
  readonly #view: DataView;

  constructor(
    readonly heap: Heap,
    public at: number,
  ) {
    this.#view = heap.view;
  }

  u8(): number {
    return this.#view.getUint8(this.at++);
  }

  u16(): number {
    return this.#view.getUint16((this.at += 2) - 2, true);
  }

  u32(): number {
    return this.#view.getUint32((this.at += 4) - 4, true);
  }

  u64(): number {
    return this.u32() + this.u32() * 2 ** 32;
  }

  f32(): number {
    return this.#view.getFloat32((this.at += 4) - 4, true);
  }

  f64(): number {
    return this.#view.getFloat64((this.at += 8) - 8, true);
  }

  /** A `const char *`. */
  text(): string {
    return this.heap.text(this.u32());
  }

  /** An enum, as the name in that place. */
  choice<Name>(names: readonly Name[]): Name {
    return names[this.u32()]!;
  }

  /** The first `count` items of an array with room for `capacity`, each of `size` bytes. */
  array<Item>(count: number, size: number, read: () => Item, capacity = count): Item[] {
    const start = this.at;
    const items: Item[] = [];
    for (let index = 0; index < count; index++) {
      this.at = start + index * size;
      items.push(read());
    }
    this.at = start + capacity * size;
    return items;
  }
}
