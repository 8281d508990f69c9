// The description of the C API, against the headers as a person reads them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Description } from "../tools/api/description.js";
import { ROOT, WEB_BUILD } from "../tools/paths.js";

const api = JSON.parse(readFileSync(join(WEB_BUILD, "api.json"), "utf8")) as Description;

const find = <Item extends { name: string }>(list: Item[], name: string) =>
  list.find((each) => each.name === name)!;

test("the description has every public function", () => {
  const folder = join(ROOT, "include/mote");
  const text = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n");
  const declared = [...text.matchAll(/^MOTE_(?:API|INLINE) [^(]*?(\w+)\(/gm)].map(
    ([, name]) => name,
  );
  assert.deepEqual(api.functions.map(({ name }) => name).sort(), declared.sort());
  assert.equal(find(api.functions, "mote_field_drag").inline, true);
  assert.deepEqual(find(api.functions, "mote_format_named"), {
    name: "mote_format_named",
    file: "include/mote/gpu.h",
    comment: "The format with that WebGPU name, or MOTE_FORMAT_NONE.",
    parameters: [{ name: "name", type: { pointer: { name: "char" }, constant: true } }],
    returns: { name: "mote_format" },
  });
});

test("the description has types, values and comments", () => {
  const field = (struct: string, name: string) => find(find(api.structs, struct).fields, name);
  assert.deepEqual(field("mote_dispatch_desc", "workgroups"), {
    name: "workgroups",
    type: { array: { name: "uint32_t" }, length: 3 },
    comment: "exactly this many workgroups; the last two default to 1",
  });
  assert.match(field("mote_param", "initial").comment!, /^the default.*\nto its table's defaults/);
  assert.equal(field("mote_param", "min").comment, "of each number; both 0 for any finite one");
  const anything = { pointer: { name: "void" }, constant: false };
  assert.deepEqual(field("mote_allocator", "allocate").type, {
    callback: [{ name: "size_t" }, anything],
    returns: anything,
  });
  assert.deepEqual(find(api.aliases, "mote_id").type, { name: "uint64_t" });
  assert.deepEqual(
    find(api.enums, "mote_stage").members.map(({ value }) => value),
    [1, 2, 4],
  );
  const constants = ["MOTE_CHECKPOINT_BYTES", "MOTE_FLOW_STEP", "MOTE_NO_EDGE", "MOTE_SIMULATIONS"];
  assert.deepEqual(
    constants.map((name) => find(api.constants, name).value),
    [256 * 2 ** 20, 1 / 60, 2 ** 32 - 1, "gpu|cpu"],
  );
});
