// Writes, for each public struct, the table from which src/api/writers.ts fills one from an object.
import type { Description, Struct, Type } from "./description.js";
import type { Layouts } from "./layout.js";
import { camelCase, constantCase, pascalCase } from "./names.js";
import { HEADING } from "./typescript.js";

const PURE = "/* @__PURE__ */ ";

const SCALARS: Record<string, string> = {
  bool: "W.bool",
  float: "W.f32",
  double: "W.f64",
  int32_t: "W.i32",
  uint32_t: "W.u32",
  size_t: "W.u32",
  uint64_t: "W.u64",
  mote_format: `${PURE}W.choice(C.FORMAT_IN_WEBGPU)`,
  mote_value: "W.value",
};

const isNamed = (type: Type, name: string) => "name" in type && type.name === name;

/** Fields that JavaScript cannot give, such as callbacks, are left out. */
export function writersText(api: Description, layouts: Layouts): string {
  const written = new Map<string, string | undefined>();

  function structWriter({ name, fields }: Struct): string | undefined {
    const { size, offsets } = layouts[name]!;
    if (fields.length === 1 && isNamed(fields[0]!.type, "mote_id")) {
      return `W.handle("${pascalCase(name)}")`;
    }
    if (fields.length <= 4 && fields.every(({ type }) => isNamed(type, "float"))) {
      const keys = JSON.stringify(fields.map((field) => camelCase(field.name)));
      return name === "mote_color" ? `W.color(${PURE}W.vector(${keys}))` : `W.vector(${keys})`;
    }
    const isSized = fields[0]!.name === "struct_size";
    const rows = fields.slice(isSized ? 1 : 0).flatMap((field) => {
      const writer = writerOf(field.type);
      return writer ? [`  ${camelCase(field.name)}: [${offsets[field.name]}, ${writer}],\n`] : [];
    });
    return rows.length > 0 ? `W.struct(${size}, ${isSized}, {\n${rows.join("")}})` : undefined;
  }

  function writerOf(type: Type): string | undefined {
    if ("callback" in type) {
      return undefined;
    }
    if ("array" in type) {
      const item = writerOf(type.array);
      return item && `${PURE}W.array(${item}, ${type.length})`;
    }
    if ("pointer" in type) {
      const { pointer: target } = type;
      if (isNamed(target, "char") || isNamed(target, "uint8_t") || isNamed(target, "void")) {
        const isText = isNamed(target, "char");
        return isText
          ? "W.text"
          : type.constant || !isNamed(target, "void")
            ? "W.bytes"
            : undefined;
      }
      const item = writerOf(target);
      return item && `${PURE}W.pointer(${item})`;
    }
    const named = ({ name }: { name: string }) => name === type.name;
    const struct = api.structs.find(named);
    if (type.name in SCALARS || !struct) {
      const words = `${PURE}W.choice(C.${constantCase(type.name)}_WORDS)`;
      return SCALARS[type.name] ?? (api.enums.some(named) ? words : undefined);
    }
    if (!written.has(struct.name)) {
      written.set(struct.name, undefined); // one that points to itself stops here
      const writer = structWriter(struct);
      written.delete(struct.name); // so that it comes after those that it uses
      written.set(struct.name, writer);
    }
    return written.get(struct.name) && struct.name;
  }

  api.structs.forEach(({ name }) => writerOf({ name }));
  const lines = [...written].flatMap(([name, writer]) =>
    writer ? [`export const ${name} = ${PURE}${writer};\n`] : [],
  );
  const imports = 'import * as W from "../../api/writers.js";\nimport * as C from "./c.js";\n';
  return [HEADING, imports, ...lines].join("\n");
}
