import { evaluate } from "./clang.js";
import type { Struct } from "./description.js";

/** In bytes, by the name of the struct. */
export type Layouts = Record<string, { size: number; offsets: Record<string, number> }>;

/** Where the fields of structs from those files lie in wasm32. */
export function measure(files: string[], structs: Struct[]): Layouts {
  const sizeOf = (name: string) => `sizeof(struct ${name})`;
  const offsetOf = (name: string, field: string) => `__builtin_offsetof(struct ${name}, ${field})`;
  const questions = structs.flatMap(({ name, fields }) => [
    sizeOf(name),
    ...fields.map((field) => offsetOf(name, field.name)),
  ]);
  const values = questions.length > 0 ? evaluate(files, questions) : new Map<string, number>();
  const layouts: Layouts = {};
  for (const { name, fields } of structs) {
    const offsets = fields.map(
      (field) => [field.name, values.get(offsetOf(name, field.name))!] as const,
    );
    layouts[name] = { size: values.get(sizeOf(name))!, offsets: Object.fromEntries(offsets) };
  }
  return layouts;
}
