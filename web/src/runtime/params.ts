import type { Param } from "../types.js";
import { mote_param, mote_param_place, PARAM_TYPE_WORDS } from "../wasm/generated/c.js";
import { Fields, type Heap } from "../wasm/heap.js";
import type { Instance } from "../wasm/instance.js";

export function nameAt({ heap }: Instance, place: number): string {
  return heap.text(place + mote_param_place.name);
}

export function describeParam(heap: Heap, place: number, initial: string): Param {
  const param = new Fields(heap, heap.view.getUint32(place + mote_param_place.param, true));
  const type = PARAM_TYPE_WORDS[param.u32(mote_param.type)];
  const range: [number, number] = [param.f64(mote_param.min), param.f64(mote_param.max)];
  return {
    name: heap.text(place + mote_param_place.name),
    // Groups are opened up.
    type: type === "double" ? "float" : type === "uint" ? "int" : (type as Param["type"]),
    initial,
    range: range[0] < range[1] ? range : undefined,
    unit: param.text(mote_param.unit),
    help: param.text(mote_param.help),
    live: param.u8(mote_param.live) > 0,
    choices: param.text(mote_param.choices).match(/[^|]+/g) ?? [],
    width: param.u32(mote_param.width) || 1,
  };
}

export function readParams(instance: Instance): Param[] {
  const params: Param[] = [];
  for (let place; (place = instance.c.paramAt(params.length));) {
    const initial = instance.heap.text(instance.c.initial(place + mote_param_place.name));
    params.push(describeParam(instance.heap, place, initial));
  }
  return params;
}
