// Writes the low-level bindings. Numbers are const enums, which the bundler puts in their places.
import { basename } from "node:path";
import type { Description, Enum, Func, Struct, Type } from "./description.js";
import type { Layouts } from "./layout.js";
import { camelCase, constantCase, IN_WEBGPU, pascalCase, wordsOf } from "./names.js";

export const HEADING = "// Written by tools/api from the C. Do not edit.\n";

export const doc = (comment?: string) =>
  comment ? `/** ${comment.replaceAll("*/", "* /").replaceAll("\n", "\n * ")} */\n` : "";

function constEnum(name: string, members: [string, number | string, string?][]): string {
  const lines = members.map(
    ([key, value, comment]) => `${doc(comment)}${key} = ${JSON.stringify(value)},\n`,
  );
  return `export const enum ${name} {\n${lines.join("")}}\n`;
}

function enumText(each: Enum): string {
  const words = wordsOf(each);
  const name = pascalCase(each.name);
  const list = (suffix: string, rename: (word: string) => string | undefined) => {
    const byValue: string[] = [];
    each.members.forEach(({ value }, index) => {
      byValue[value] = JSON.stringify(rename(words[index]!)) ?? "undefined";
    });
    const items = Array.from(byValue, (word) => word ?? "undefined");
    return `export const ${constantCase(each.name)}_${suffix} = [${items.join(", ")}] as const;\n`;
  };
  const inWebGpu = IN_WEBGPU[each.name];
  return (
    doc(each.comment) +
    constEnum(
      name,
      each.members.map(({ value, comment }, index) => {
        return [pascalCase(words[index]!).replace(/^\d/, "_$&"), value, comment];
      }),
    ) +
    list("WORDS", (word) => word) +
    (inWebGpu ? list("IN_WEBGPU", inWebGpu) : "")
  );
}

function structText({ name, fields, comment }: Struct, layouts: Layouts): string {
  const { size, offsets } = layouts[name]!;
  const members = fields.flatMap((field): [string, number, string?][] => [
    [field.name, offsets[field.name]!, field.comment],
    ...("array" in field.type ? [[`${field.name}_LENGTH`, field.type.length] as [string, 0]] : []),
  ]);
  return doc(comment) + constEnum(name, [...members, ["SIZE", size]]);
}

/** Constants, enums with their words by value, and each struct's offsets and SIZE. */
export function numbersText(api: Description, layouts: Layouts): string {
  const constants = api.constants.map(
    ({ name, value, comment }) =>
      `${doc(comment)}export const ${name} = ${JSON.stringify(value)};\n`,
  );
  const structs = api.structs.map((each) => structText(each, layouts));
  return [HEADING, ...constants, ...api.enums.map(enumText), ...structs].join("\n");
}

/** A type as wasm's calling convention passes it; nothing for a struct that goes by its address. */
function passedAs(api: Description, type: Type): string | undefined {
  if (!("name" in type)) {
    return "number";
  }
  const named = ({ name }: { name: string }) => name === type.name;
  const fields = api.structs.find(named)?.fields;
  if (fields) {
    const isScalar = fields.length === 1 && !("array" in fields[0]!.type);
    return isScalar ? passedAs(api, fields[0]!.type) : undefined;
  }
  const alias = api.aliases.find(named);
  if (alias) {
    return passedAs(api, alias.type);
  }
  if (api.enums.some(named)) {
    return `C.${pascalCase(type.name)}`;
  }
  return (
    { void: "void", bool: "boolean", uint64_t: "bigint", int64_t: "bigint" }[type.name] ?? "number"
  );
}

function signature(api: Description, func: Func): string {
  // JavaScript may give a boolean, and is given 0 or 1.
  const toScript = (type: string) => (type === "boolean" ? "0 | 1" : type);
  const parameters = func.parameters.map(({ name, type }) => {
    const passed = passedAs(api, type);
    const shown = func.importedAs ? toScript(passed ?? "number") : (passed ?? "number");
    return `${camelCase(name)}${passed ? "" : "At"}: ${shown}`;
  });
  const returns = passedAs(api, func.returns);
  if (!returns) {
    parameters.unshift("resultAt: number");
  }
  const result = func.importedAs
    ? (returns ?? "void").replace("boolean", "boolean | number")
    : toScript(returns ?? "void");
  return `(${parameters.join(", ")}) => ${result}`;
}

/** An interface for the library, for what each file exports, and for each group of imports. */
export function callsText(api: Description): string {
  const interfaces = new Map<string, string[]>();
  for (const func of api.functions) {
    const [group, name] = func.importedAs
      ? [`${pascalCase(func.importedAs[0])}Imports`, func.importedAs[1]]
      : func.exportedAs
        ? [`${pascalCase(basename(func.file, ".c"))}Calls`, func.exportedAs]
        : ["MoteCalls", func.name];
    if (group !== "MoteCalls" || (func.file.startsWith("include/") && !func.variadic)) {
      const line = `${doc(func.comment)}${name}: ${signature(api, func)};\n`;
      interfaces.set(group, [...(interfaces.get(group) ?? []), line]);
    }
  }
  const blocks = [...interfaces].map(
    ([name, all]) => `export interface ${name} {\n${all.join("")}}\n`,
  );
  return [HEADING, 'import type * as C from "./c.js";\n', ...blocks].join("\n");
}
