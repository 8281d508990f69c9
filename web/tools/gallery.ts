// Builds the gallery, with the package, the sources that it shows, and the manual.
import { build, type BuildOptions } from "esbuild";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuiltLook, catalogueOf } from "../gallery/catalogue.js";
import { findLooks, type ShippedLook } from "./looks.js";
import { buildManual } from "./manual.js";
import { DIST, GALLERY, ROOT, WASM, WEB } from "./paths.js";

const BRIEF_SECONDS = 3.5;

function describe({ name, path, effect, files }: ShippedLook): BuiltLook {
  const { description = "", duration, loop, emitters } = effect;
  const isBrief = emitters?.every((emitter) => emitter.duration);
  const code = files
    .filter((file) => file.endsWith(".wgsl"))
    .map((file) => join(dirname(path), file));
  const wgsl = code.map((file) => readFileSync(join(ROOT, file), "utf8")).join();
  return {
    name,
    description,
    sources: [path, ...code],
    uniforms: wgsl.match(/(?<=var<uniform> )\w+/g) ?? [],
    seconds: loop ? undefined : (duration ?? (isBrief ? BRIEF_SECONDS : undefined)),
  };
}

export async function buildGallery(options: BuildOptions): Promise<void> {
  const looks = findLooks().map(describe);
  rmSync(GALLERY, { recursive: true, force: true });
  await build({
    ...options,
    entryPoints: ["main.ts", "style.css", "manual.css", "index.html"].map(
      (file) => `gallery/${file}`,
    ),
    loader: { ".html": "copy", ".wgsl": "text" },
    define: { LOOKS: JSON.stringify(looks) },
    external: ["mote-scene"], // index.html maps it
    outdir: GALLERY,
  });
  cpSync(DIST, join(GALLERY, "mote"), {
    recursive: true,
    filter: (path) => !path.endsWith("types"),
  });
  for (const path of catalogueOf(looks).flatMap(({ sources }) => sources)) {
    cpSync(join(ROOT, path), join(GALLERY, "source", path));
  }
  cpSync(join(WEB, "gallery/thumbnails"), join(GALLERY, "thumbnails"), { recursive: true });
  cpSync(join(WASM, "boids.wasm"), join(GALLERY, "boids.wasm"));
  buildManual();
}
