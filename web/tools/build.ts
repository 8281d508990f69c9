// Builds the npm package in dist, and the gallery.
import { build, type BuildOptions, type Plugin } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minify } from "terser";
import { buildGallery } from "./gallery.js";
import { glslModule } from "./glsl.js";
import { buildLooks } from "./looks.js";
import { pack } from "./pack.js";
import { DIST, ROOT, SCHEMA, SIDES, WASM, WEB } from "./paths.js";
import { ShortNames } from "./short-names.js";
import { DOWNLOADS, gzippedSize } from "./sizes.js";

const OPTIONS: BuildOptions = {
  absWorkingDir: WEB,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
};

/** Leaves an import for the browser to follow, under another name. */
function fetchedAs(filter: RegExp, path: string): Plugin {
  return {
    name: path,
    setup: (bundler) => bundler.onResolve({ filter }, () => ({ path, external: true })),
  };
}

function textModule(text: string): string {
  return `export default ${JSON.stringify(text)};\n`;
}

/** Writes NAME.js, and lets the script that starts it import its text. */
async function buildWorker(name: string, entry: string): Promise<Plugin> {
  const outfile = join(DIST, `${name}.js`);
  await build({ ...OPTIONS, entryPoints: [entry], format: "iife", outfile });
  const contents = textModule(readFileSync(outfile, "utf8"));
  return {
    name,
    setup(bundler) {
      const filter = new RegExp(`^packed:${name}$`);
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: name }));
      bundler.onLoad({ filter, namespace: name }, () => ({ contents }));
    },
  };
}

/** Writes a module as src/wasm/modules.ts reads it. */
async function packModule(name: string, names?: ShortNames): Promise<Plugin> {
  const module = readFileSync(join(WASM, `${name}.wasm`));
  const packed = await pack(names?.inModule(module) ?? module);
  writeFileSync(join(DIST, `${name}-wasm.js`), textModule(packed.toString("base64")));
  return fetchedAs(new RegExp(`^packed:${name}$`), `./${name}-wasm.js`);
}

/** A second minifier, for the scripts whose budgets are tight. */
async function tighten(file: string): Promise<void> {
  const options = { module: true, ecma: 2020, compress: { passes: 2 } } as const;
  writeFileSync(file, (await minify(readFileSync(file, "utf8"), options)).code!);
}

function writeGlsl(name: "backdrop" | "library"): Plugin {
  writeFileSync(join(DIST, `${name}-glsl.js`), glslModule(name));
  return fetchedAs(new RegExp(`^packed:${name}-glsl$`), `./${name}-glsl.js`);
}

async function buildPackage(): Promise<void> {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(DIST);
  const shortNames = new ShortNames("api");
  await build({
    ...OPTIONS,
    entryPoints: {
      index: "src/index.ts",
      runtime: "src/runtime/driver.ts",
      webgl: "src/webgl/backend.ts",
      overlay: "src/overlay/index.ts",
      confetti: "src/confetti/index.ts",
      library: "src/library/source.ts",
      media: "src/library/media.ts",
      gpu: "src/api/index.ts",
      geometry: "src/geometry/index.ts",
    },
    plugins: [
      fetchedAs(/^\.\/runtime\/driver\.js$/, "./runtime.js"),
      fetchedAs(/^\.\.\/index\.js$/, "./index.js"),
      fetchedAs(/^\.\.\/webgl\/backend\.js$/, "./webgl.js"),
      writeGlsl("backdrop"),
      writeGlsl("library"),
      await packModule("confetti"),
      fetchedAs(/^\.\.\/library\/source\.js$/, "./library.js"),
      fetchedAs(/^\.\/media\.js$/, "./media.js"),
      await buildWorker("worker", "src/simulation/worker.ts"),
      await buildWorker("confetti-worker", "src/confetti/worker.ts"),
      await packModule("backdrop"),
      await packModule("backdrop-gpu"),
      await packModule("library", shortNames),
      ...(await Promise.all(SIDES.map((side) => packModule(side)))),
      await packModule("geometry"),
    ],
    outdir: DIST,
  });
  for (const name of ["index", "runtime"]) {
    await tighten(join(DIST, `${name}.js`));
  }
  const api = join(DIST, "gpu.js");
  writeFileSync(api, shortNames.inScript(readFileSync(api, "utf8")));
  await tighten(api);
  cpSync(SCHEMA, join(DIST, "effect.schema.json"));
  cpSync(join(ROOT, "LICENSE"), join(DIST, "LICENSE"));
  cpSync(join(WEB, "node_modules/bidi-js/LICENSE.txt"), join(DIST, "LICENSE.bidi-js"));
  execFileSync("tsc", ["--project", join(WEB, "tsconfig.types.json")], { stdio: "inherit" });
}

await buildPackage();
buildLooks();
for (const [name, { files }] of Object.entries(DOWNLOADS)) {
  console.log(`${name.padEnd(10)}${(gzippedSize(files) / 1000).toFixed(1).padStart(6)} KB gzipped`);
}
await buildGallery(OPTIONS);
