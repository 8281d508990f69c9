// Usage: node link-side.mjs MODULE LIST INDEX PATTERN OBJECT...
// Links the objects that match into a side module, and lists what it imports. See sides.cmake.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

const PAGE = 65536;
const SLOTS = 64;
/** These hold only constants and pure functions, so a side takes its own copy of what it uses. */
const COPIED = /\/(geometry\/\w+|unity_wgsl_c)\.c\.o$/;

const { Instance, Memory, Module, Table } = globalThis.WebAssembly;
const [file, list, number, pattern, ...objects] = argv.slice(2);
const index = Number(number);
const own = objects.filter((object) => new RegExp(pattern).test(object));
const others = objects.filter((object) => !own.includes(object) && !/\/bindings\//.test(object));

const symbols = (kind, files) =>
  execFileSync("llvm-nm", ["-gj", "--quiet", kind, ...files], { encoding: "utf8" }).match(
    /^\w+$/gm,
  );
const wanted = new Set(symbols("--undefined-only", others));
const entries = symbols("--defined-only", own).filter((name) => wanted.has(name));

// Its stack comes from the library's heap. The linker fails if its data passes the end of its page.
const options = `--no-entry --strip-all -mllvm -disable-lsr -z stack-size=16
  --import-undefined --import-table --import-memory --table-base=${index * SLOTS || 1}
  --global-base=${index * PAGE || 1024} --initial-memory=${(index + 1) * PAGE}`.split(/\s+/);
const exports = [...entries, "__stack_pointer"].map((name) => `--export=${name}`);
const inputs = [...own, ...others.filter((object) => COPIED.test(object))];
execFileSync("wasm-ld", [...inputs, ...options, ...exports, "-o", file], { stdio: "inherit" });

const module = new Module(readFileSync(file));
const names = Module.imports(module).flatMap(({ kind, name }) => (kind === "function" ? name : []));

// This throws if it needs more slots than its own.
new Instance(module, {
  env: {
    memory: new Memory({ initial: index + 1 }),
    __indirect_function_table: new Table({ element: "anyfunc", initial: (index + 1) * SLOTS }),
    ...Object.fromEntries(names.map((name) => [name, () => {}])),
  },
});
writeFileSync(list, names.map((name) => `_${name}\n`).join(""));
