import type { Param } from "../types.js";
import * as C from "../wasm/generated/c.js";
import { Fields } from "../wasm/heap.js";

const pointee = (fields: Fields, offset: number) => new Fields(fields.heap, fields.u32(offset));

/** An array of pointers to structs. */
const pointees = (fields: Fields, offset: number, countOffset: number) =>
  pointee(fields, offset).array(0, fields.u32(countOffset), 4, (item) => pointee(item, 0));

function paramsIn(name: string, type: Fields): Param[] {
  const kind: C.TypeKind = type.u32(C.mote_wgsl_type.kind);
  if (kind !== C.TypeKind.Scalar && kind !== C.TypeKind.Vector) {
    return pointees(type, C.mote_wgsl_type.members, C.mote_wgsl_type.member_count).flatMap(
      (member) =>
        paramsIn(
          `${name}.${member.text(C.mote_wgsl_member.name)}`,
          pointee(member, C.mote_wgsl_member.type),
        ),
    );
  }
  const width = type.u32(C.mote_wgsl_type.rows);
  const isFloat = C.SCALAR_WORDS[type.u32(C.mote_wgsl_type.scalar)]!.startsWith("f");
  const isColor = width > 2 && /colou?r|tint/i.test(name);
  const help = type.text(C.mote_wgsl_type.name);
  return [
    {
      name,
      type: isFloat ? (isColor ? "color" : "float") : "int",
      initial: "0",
      width,
      choices: [],
      unit: "",
      help,
      live: true,
    },
  ];
}

/** The numbers and vectors in the uniforms of a `mote_reflection`. */
export function uniformsOf(reflection: Fields): Param[] {
  return pointees(reflection, C.mote_reflection.bindings, C.mote_reflection.binding_count)
    .filter((binding) => C.BINDING_KIND_WORDS[binding.u32(C.mote_wgsl_binding.kind)] === "uniform")
    .flatMap((binding) =>
      paramsIn(binding.text(C.mote_wgsl_binding.name), pointee(binding, C.mote_wgsl_binding.type)),
    );
}
