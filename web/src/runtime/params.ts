import type { Param } from "../types.js";
import { Fields } from "../wasm/heap.js";
import type { Instance } from "../wasm/instance.js";

// By mote_param_type.
const TYPES = [
  "float",
  "float",
  "int",
  "int",
  "bool",
  "choice",
  "color",
  "text",
  "file",
  "list",
  "colors",
] as const;

const NAME_AT = 8; // in a mote_param_place

export function nameAt({ heap }: Instance, place: number): string {
  return heap.text(place + NAME_AT);
}

function readParam(instance: Instance, place: number): Param {
  const { heap, c } = instance;
  const initial = heap.text(c.initial(place + NAME_AT));
  const fields = new Fields(heap, heap.view.getUint32(place, true) + 4);
  const type = fields.choice(TYPES);
  fields.at += 8; // the offset, and the default before any group changed it
  const range: [number, number] = [fields.f64(), fields.f64()];
  return {
    name: nameAt(instance, place),
    type,
    initial,
    range: range[0] < range[1] ? range : undefined,
    unit: fields.text(),
    help: fields.text(),
    live: (fields.u32() & 0xff) > 0,
    choices: fields.text().match(/[^|]+/g) ?? [],
    width: fields.u32() || 1,
  };
}

export function readParams(instance: Instance): Param[] {
  const params: Param[] = [];
  for (let place; (place = instance.c.paramAt(params.length));) {
    params.push(readParam(instance, place));
  }
  return params;
}
