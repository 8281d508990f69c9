// Copies an effect's JSON into the module.
import type { LibraryExports } from "../wasm/exports.js";
import { TreeType } from "../wasm/generated/c.js";
import type { Instance } from "../wasm/instance.js";
import type { Files } from "./files.js";

type Library = Instance<LibraryExports>;

export const WHOLE_URL = /^(data:(\w+\/[\w.+-]+)?[;,]|https?:\/\/)/;

function treeTypeOf(value: unknown): TreeType {
  switch (typeof value) {
    case "boolean":
      return TreeType.Bool;
    case "number":
      return TreeType.Number;
    case "string":
      return TreeType.Text;
    default:
      return !value ? TreeType.Null : Array.isArray(value) ? TreeType.List : TreeType.Map;
  }
}

// The tree refuses deep nesting, which also ends a cycle.
function addValue(instance: Library, files: Files, key: string, value: unknown): void {
  const type = treeTypeOf(value);
  const number = type < TreeType.Text ? Number(value) : 0;
  const add = (keyAt: number, textAt: number) => instance.c.addValue(keyAt, textAt, type, number);
  const text = typeof value === "string" ? value : "";
  instance.check(instance.call(add, key, WHOLE_URL.test(text) ? files.nameOf(text) : text));
  if (type >= TreeType.List) {
    for (const [innerKey, inner] of Object.entries(value as object)) {
      if (inner !== undefined) {
        addValue(instance, files, innerKey, inner);
      }
    }
    instance.check(instance.c.closeValue());
  }
}

/** Gives its handle. */
export async function readEffect(
  instance: Library,
  files: Files,
  json: unknown,
  path: string,
): Promise<bigint> {
  let handle = 0n;
  // Another effect may take the tree while this one waits for its files.
  await files.patiently(() => {
    instance.c.clearTree();
    addValue(instance, files, "", json);
    handle = instance.call(instance.c.readEffect, path);
    instance.check(instance.c.check(handle));
  });
  return handle;
}
