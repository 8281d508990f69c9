// Writes JavaScript's values into C's structs, by the tables in wasm/generated/structs.ts.
import { finite, flatten, isList, record, refuse, whole } from "../wasm/arguments.js";
import { mote_value, Status, ValueType } from "../wasm/generated/c.js";
import type { Core } from "./core.js";

export interface Writer<Key = never> {
  size: number;
  /** `name` is for errors. */
  write(core: Core, at: number, given: unknown, name: string): void;
  keys?: Key;
}

type Write = Writer["write"];
const writer = (size: number, write: Write): Writer => ({ size, write });

/** Memory that has been filled already. */
export class Address {
  constructor(readonly at: number) {}
}

export const bool = writer(1, (core, at, given, name) => {
  core.heap.bytes[at] = typeof given === "boolean" ? +given : refuse(name, given, "true or false");
});

export const f32 = writer(4, (core, at, given, name) =>
  core.heap.view.setFloat32(at, finite(given, name), true),
);

export const f64 = writer(8, (core, at, given, name) =>
  core.heap.view.setFloat64(at, finite(given, name), true),
);

export const u32 = writer(4, (core, at, given, name) => core.heap.putWord(at, whole(given, name)));

export const i32 = writer(4, (core, at, given, name) =>
  core.heap.putWord(at, whole(given, name, -(2 ** 31), 2 ** 31 - 1)),
);

export const u64 = writer(8, (core, at, given, name) =>
  core.heap.view.setBigUint64(at, BigInt(whole(given, name, 0, Number.MAX_SAFE_INTEGER)), true),
);

export const text = writer(4, (core, at, given, name) =>
  core.heap.putWord(at, core.text(given, name)),
);

export const bytes = writer(4, (core, at, given, name) =>
  core.heap.putWord(at, given instanceof Address ? given.at : core.bytes(given, name)),
);

/** The number of a word. */
export function wordIn(words: readonly unknown[], given: unknown, name: string): number {
  const index = given === undefined ? -1 : words.indexOf(given);
  return index < 0 ? refuse(name, given, `one of ${words.filter(Boolean).join(", ")}`) : index;
}

export const choice = (words: readonly unknown[]) =>
  writer(4, (core, at, given, name) => core.heap.putWord(at, wordIn(words, given, name)));

export const handle = (kind: string) =>
  writer(8, (core, at, given, name) => {
    const id = core.idOf(given, kind, name);
    core.heap.view.setBigUint64(at, id, true);
  });

function writeItems(
  core: Core,
  at: number,
  item: Writer<unknown>,
  list: ArrayLike<unknown>,
  name: string,
) {
  for (let index = 0; index < list.length; index++) {
    item.write(core, at + index * item.size, list[index], `${name}[${index}]`);
  }
}

/** A matrix must be whole. Any other array may be short. */
export const array = (item: Writer<unknown>, length: number) =>
  writer(item.size * length, (core, at, given, name) => {
    const isMatrix = length === 16;
    if (!isList(given) || given.length > length || (isMatrix && given.length < length)) {
      refuse(name, given, `an array of ${isMatrix ? "" : "up to "}${length}`);
    }
    writeItems(core, at, item, given, name);
  });

/** From an array, or an object with those keys. */
export const vector = (keys: string[]) =>
  writer(4 * keys.length, (core, at, given, name) => {
    const list = isList(given)
      ? given
      : keys.map((key) => (given as Record<string, unknown> | null)?.[key]);
    if (list.length !== keys.length || list[0] === undefined) {
      refuse(name, given, `[${keys.join(", ")}]`);
    }
    writeItems(core, at, f32, list, name);
  });

export const color = (channels: Writer) =>
  writer(channels.size, (core, at, given, name) => {
    if (typeof given !== "string") {
      channels.write(
        core,
        at,
        isList(given) && given.length === 3 ? [...Array.from(given), 1] : given,
        name,
      );
    } else if (core.c.mote_parse_color(core.text(given, name), at) !== Status.Ok) {
      refuse(name, given, "a CSS colour");
    }
  });

/** To one item, or to a list of them. */
export const pointer = (item: Writer<unknown>) =>
  writer(4, (core, at, given, name) => {
    const address =
      given instanceof Address
        ? given.at
        : Array.isArray(given)
          ? core.list(item, given, name)
          : core.pack(item, given, name);
    core.heap.putWord(at, address);
  });

export function struct<Key extends string>(
  size: number,
  isSized: boolean,
  fields: Record<Key, [offset: number, writer: Writer<unknown>]>,
): Writer<Key> {
  return writer(size, (core, at, given, name) => {
    if (isSized) {
      core.heap.putWord(at, size);
    }
    for (const key in record(given as Record<Key, unknown>, name)) {
      const inner = (given as Record<Key, unknown>)[key];
      if (!Object.hasOwn(fields, key)) {
        throw new TypeError(`'${name}' has the key '${key}', which is unknown.`);
      }
      if (inner !== undefined) {
        fields[key][1].write(core, at + fields[key][0], inner, `${name}.${key}`);
      }
    }
  });
}

const ARRAY_TYPES = new Map<unknown, ValueType>([
  [Float32Array, ValueType.Floats],
  [Float64Array, ValueType.Doubles],
  [Int32Array, ValueType.Ints],
  [Uint32Array, ValueType.Uints],
  [ArrayBuffer, ValueType.Bytes],
  [DataView, ValueType.Bytes],
]);

/** A `mote_value`: text, numbers, or raw bytes. */
export const value = writer(mote_value.SIZE, (core, at, given, name) => {
  const isText = typeof given === "string";
  const known = ARRAY_TYPES.get((given as object | null)?.constructor);
  const data = (isText || known ? given : new Float64Array(flatten(given, name))) as Float64Array;
  const { heap } = core;
  heap.putWord(at + mote_value.type, isText ? ValueType.Text : (known ?? ValueType.Doubles));
  heap.putWord(at + mote_value.count, isText ? 1 : (data.length ?? data.byteLength));
  heap.putWord(at + mote_value.data, isText ? core.text(given, name) : core.bytes(data, name));
});
