// Turns clang's syntax tree into a description.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../paths.js";
import { evaluate, type Node, parse, type Place } from "./clang.js";
import type { Constant, Declaration, Description, Func, Member, Type } from "./description.js";

const OURS = /^(include|src|web)\//;
const MACRO = /^#define (M(?:OTE|T)_\w+) +("[^"]*"|[(\d-][^"\\\n]*?|U?INT\d+_MAX) *(?:\/\/.*)?$/gm;

export function typeOf(spelling: string): Type {
  const text = spelling.trim();
  const [, returns, parameters] = /^(.*?)\(\*(?:const)?\)\((.*)\)$/.exec(text) ?? [];
  if (returns) {
    const callback = parameters === "void" ? [] : parameters!.split(",").map(typeOf);
    return { callback, returns: typeOf(returns) };
  }
  const [, item, length, inner] = /^([^[]*)\[(\d+)\](.*)$/.exec(text) ?? [];
  if (item) {
    return { array: typeOf(item + inner), length: Number(length) };
  }
  const [, target] = /^(.*)\*\s*(?:const)?$/.exec(text) ?? [];
  if (target) {
    return { pointer: typeOf(target), constant: /^const [^*]*$|const\s*$/.test(target) };
  }
  const name = text.replace(/\b(const|struct|union|enum) /g, "");
  return { name: name === "_Bool" ? "bool" : name.includes("unnamed") ? "int" : name };
}

const texts = new Map<string, Buffer>();

// Clang counts in bytes.
function textOf(file: string, start = 0, end?: number): string {
  if (!texts.has(file)) {
    texts.set(file, readFileSync(join(ROOT, file)));
  }
  return texts.get(file)!.toString("utf8", start, end);
}

const whereWritten = (place: Place) => (place.expansionLoc ?? place) as Required<Place>;

/** The comment on the lines just above, and the one beside its last line, which may run on. */
function commentOn(file: string, begin: number, end: number): string | undefined {
  const before = textOf(file, 0, begin).split("\n").slice(0, -1);
  const [last, ...after] = textOf(file, end).split("\n");
  const isComment = (line = "", least = 0) => line.trim().startsWith("//") && column(line) >= least;
  const column = (line: string) => line.indexOf("//");
  const indent = textOf(file, 0, begin).split("\n").at(-1)!.search(/\S|$/);
  const lines: string[] = [];
  while (isComment(before.at(-1)) && column(before.at(-1)!) === indent) {
    lines.unshift(before.pop()!);
  }
  if (last!.includes("//")) {
    lines.push(last!);
    while (isComment(after[0], indent + 1)) {
      lines.push(after.shift()!);
    }
  }
  return lines.map((line) => line.slice(column(line) + 2).trim()).join("\n") || undefined;
}

function declarationOf(node: Node): Declaration {
  const [begin, end] = [whereWritten(node.range.begin), whereWritten(node.range.end)];
  const comment = commentOn(begin.file, begin.offset, end.offset);
  return { name: node.name ?? "", file: begin.file, comment };
}

function membersOf(node: Node, kind: string): Member[] {
  return (node.inner ?? [])
    .filter((child) => child.kind === kind)
    .map((child) => ({
      name: child.name!,
      type: typeOf(child.type!.qualType),
      comment: kind === "ParmVarDecl" ? undefined : declarationOf(child).comment,
    }));
}

// The tree leaves out an attribute's arguments, so they are read from the macro that gave it.
function argumentsOf(node: Node, attribute: string): string[] | undefined {
  const found = node.inner?.find(({ kind }) => kind === attribute);
  const place = found && whereWritten(found.range.begin);
  return place && /\((.*?)\)/.exec(textOf(place.file, place.offset))![1]!.split(", ");
}

function functionOf(node: Node): Func {
  const imported = argumentsOf(node, "WebAssemblyImportNameAttr");
  return {
    ...declarationOf(node),
    parameters: membersOf(node, "ParmVarDecl"),
    returns: typeOf(node.type!.qualType.split("(")[0]!),
    variadic: node.variadic || undefined,
    inline: node.inline || undefined,
    exportedAs: argumentsOf(node, "WebAssemblyExportNameAttr")?.[0],
    importedAs: imported && [imported.at(-2) ?? "gpu", imported.at(-1)!],
  };
}

/** The macros that are a number or a string. A number is worked out later. */
function macrosIn(file: string): Constant[] {
  return [...textOf(file).matchAll(MACRO)].map(({ 1: name, 2: value, index }) => {
    const offset = Buffer.byteLength(textOf(file).slice(0, index));
    return {
      name: name!,
      file,
      comment: commentOn(file, offset, offset),
      value: value!.startsWith('"') ? (JSON.parse(value!) as string) : NaN,
    };
  });
}

/** Adds what some files declare, with what they include, unless it is there already. */
export function describe(files: string[], whole: Description): void {
  const known = new Set(Object.values(whole).flatMap((list: Declaration[]) => list.map(fileOf)));
  const fresh = new Set<string>();
  const numbered: { name: string; value: number | string }[] = [];
  for (const node of parse(files)) {
    const { file } = whereWritten(node.loc ?? {});
    if (!OURS.test(file ?? "") || known.has(file)) {
      continue;
    }
    fresh.add(file);
    const declaration = declarationOf(node);
    if (node.kind === "FunctionDecl") {
      whole.functions.push(functionOf(node));
    } else if (node.kind === "RecordDecl" && node.completeDefinition && node.name) {
      whole.structs.push({ ...declaration, fields: membersOf(node, "FieldDecl") });
    } else if (node.kind === "EnumDecl") {
      const members = membersOf(node, "EnumConstantDecl").map(({ name, comment }) => {
        return { name, value: NaN, comment, file: node.name ? undefined! : file };
      });
      numbered.push(...members);
      if (node.name) {
        whole.enums.push({ ...declaration, members });
      } else {
        whole.constants.push(...members);
      }
    } else if (node.kind === "TypedefDecl" && !/^(struct|enum) /.test(node.type!.qualType)) {
      whole.aliases.push({ ...declaration, type: typeOf(node.type!.qualType) });
    }
  }
  const macros = [...fresh].flatMap(macrosIn);
  whole.constants.push(...macros);
  numbered.push(...macros.filter(({ value }) => typeof value === "number"));
  if (numbered.length > 0) {
    const values = evaluate(files, numbered.map(nameOf));
    numbered.forEach((each) => (each.value = values.get(each.name)!));
  }
}

const fileOf = ({ file }: Declaration) => file;
const nameOf = ({ name }: { name: string }) => name;
