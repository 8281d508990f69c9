// Describes the C in WEB_BUILD/api.json, and writes from it the bindings and the lists of exports.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BINDINGS, ROOT, WEB, WEB_BUILD } from "../paths.js";
import { describe } from "./describe.js";
import { type Description, partOf } from "./description.js";
import { type Layouts, measure } from "./layout.js";
import { callsText, numbersText } from "./typescript.js";
import { writersText } from "./writers.js";

interface Measured {
  api: Description;
  layouts: Layouts;
}

function filesIn(folder: string, ending: string): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`)
    .sort();
}

/** A file that is the same keeps its date, so that nothing is built again. */
function write(file: string, text: string): void {
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

const headers = [...filesIn("include", ".h"), "src/gpu/web/imports.h"];
const sources = [...filesIn("web/wasm", ".c"), "web/bench/work.c"];

function askClang(): Measured {
  const api: Description = { constants: [], enums: [], structs: [], aliases: [], functions: [] };
  const layouts: Layouts = {};
  for (const files of [headers, ...sources.map((source) => [source])]) {
    describe(files, api);
    const unmeasured = api.structs.filter(({ name }) => !(name in layouts));
    Object.assign(layouts, measure(files, unmeasured));
  }
  return { api, layouts };
}

function askClangIfChanged(): Measured {
  const kept = join(WEB_BUILD, "api-wasm32.json");
  const inputs = ["include", "src/gpu", "web/wasm", "web/bench", "web/tools/api"];
  const dates = inputs.flatMap((folder) => filesIn(folder, "")).map((file) => join(ROOT, file));
  const keptAt = statSync(kept, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (dates.some((file) => statSync(file).mtimeMs >= keptAt)) {
    mkdirSync(WEB_BUILD, { recursive: true });
    writeFileSync(kept, JSON.stringify(askClang()));
  }
  return JSON.parse(readFileSync(kept, "utf8")) as Measured;
}

/** For each folder of web/src, the library's functions that it calls as `c.mote_NAME`. */
function writeExportLists({ functions }: Description): void {
  for (const folder of readdirSync(join(WEB, "src"), { withFileTypes: true })) {
    const files = folder.isDirectory() ? filesIn(`web/src/${folder.name}`, ".ts") : [];
    const text = files.map((file) => readFileSync(join(ROOT, file), "utf8")).join();
    const called = new Set(text.match(/(?<=\bc\s*\.)mote_\w+/g));
    const names = functions.filter(({ name }) => called.has(name)).map(({ name }) => `_${name}\n`);
    if (names.length > 0) {
      write(join(WEB_BUILD, "exports", `${folder.name}.txt`), names.join(""));
    }
  }
}

const { api, layouts } = askClangIfChanged();
const published = partOf(api, ({ file }) => file.startsWith("include/"));
write(join(WEB_BUILD, "api.json"), `${JSON.stringify(published, undefined, 1)}\n`);
write(join(BINDINGS, "c.ts"), numbersText(api, layouts));
write(join(BINDINGS, "calls.ts"), callsText(api));
write(join(BINDINGS, "structs.ts"), writersText(published, layouts));
writeExportLists(published);
