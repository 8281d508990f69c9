// Questions for Emscripten's clang, about C as it is in wasm32.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, normalize } from "node:path";
import { ROOT, WEB_DEPS } from "../paths.js";

export interface Place {
  offset?: number;
  file?: string;
  expansionLoc?: Place;
}

/** As much of clang's syntax tree as is used. */
export interface Node {
  kind: string;
  name?: string;
  loc?: Place;
  range: { begin: Place; end: Place };
  type?: { qualType: string };
  inner?: Node[];
  completeDefinition?: boolean;
  variadic?: boolean;
  inline?: boolean;
}

function clang(source: string, ...flags: string[]): string {
  const home = join(WEB_DEPS, "emscripten");
  const emscripten = readdirSync(join(home, "lib")).find((name) => name.startsWith("emscripten-"))!;
  const libc = join(home, "lib", emscripten, "system/lib/libc/musl");
  const { status, stdout, stderr, error } = spawnSync(
    join(home, "bin/clang"),
    ["--target=wasm32", "-std=c11", "-D_XOPEN_SOURCE=700", "-w", "-Iinclude", "-Isrc", "-Iweb/wasm"]
      .concat("-isystem", join(libc, "include"), "-isystem", join(libc, "arch/emscripten"))
      .concat("-isystem", join(libc, "arch/generic"), ...flags, "-xc", "-"),
    { cwd: ROOT, input: source, encoding: "utf8", maxBuffer: 2 ** 29 },
  );
  if (status !== 0) {
    throw error ?? new Error(stderr);
  }
  return stdout;
}

const includeAll = (files: string[]) => files.map((file) => `#include "${file}"\n`).join("");

/** The declarations in some files, and in all that they include. */
export function parse(files: string[]): Node[] {
  const json = clang(includeAll(files), "-fsyntax-only", "-Xclang", "-ast-dump=json");
  // A place names its file only if the one before it was in another.
  let file: string | undefined;
  const fillIn = (value: unknown): void => {
    if (typeof value === "object" && value !== null) {
      const place: Place = value;
      if ("col" in place) {
        file = place.file = place.file ? normalize(place.file) : file;
      } else {
        Object.values(value).forEach(fillIn);
      }
    }
  };
  const tree = JSON.parse(json) as Node;
  fillIn(tree);
  return tree.inner!;
}

/** The values of constant expressions, such as "sizeof(mote_vec3)". */
export function evaluate(files: string[], expressions: string[]): Map<string, number> {
  const probes = expressions.map((each, index) => `const double probe_${index} = ${each};\n`);
  const code = clang(includeAll(files) + probes.join(""), "-S", "-emit-llvm", "-o", "-");
  const values = new Map<string, number>();
  for (const [, index, text] of code.matchAll(/^@probe_(\d+) = .*constant double ([^,]+)/gm)) {
    const bits = text!.startsWith("0x") && Buffer.from(text!.slice(2).padStart(16, "0"), "hex");
    values.set(expressions[Number(index)]!, bits ? bits.readDoubleBE() : Number(text));
  }
  return values;
}
