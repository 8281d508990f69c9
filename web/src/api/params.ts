import { describeParam } from "../runtime/params.js";
import type { Param } from "../types.js";
import { mote_param_place, mote_param_table, type Status } from "../wasm/generated/c.js";
import type { Core } from "./core.js";

// Enough for the longest list that a parameter can hold.
const TEXT_SIZE = 32768;

/** The text that a call writes. */
export function textFrom(core: Core, write: (at: number, size: number) => Status): string {
  return core.run(() => {
    const at = core.take(TEXT_SIZE);
    core.check(write(at, TEXT_SIZE));
    return core.heap.text(at);
  });
}

/** The rows of a `mote_param_table`. */
export function paramsOf(core: Core, table: number): Param[] {
  const { c } = core;
  const params: Param[] = [];
  if (table) {
    const size = core.view(table).u32(mote_param_table.values_size);
    const [place, defaults] = [core.take(mote_param_place.SIZE), core.take(size)];
    core.check(c.mote_params_init(table, defaults, size));
    while (c.mote_params_next(table, place)) {
      const initial = textFrom(core, (at, size) =>
        c.mote_params_format_place(place, defaults, at, size),
      );
      params.push(describeParam(core.heap, place, initial));
    }
  }
  return params;
}
