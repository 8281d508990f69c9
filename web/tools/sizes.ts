import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./paths.js";

/** What a page downloads, and the most gzipped bytes that each may come to. */
export const DOWNLOADS = {
  loader: { files: ["index.js"], budget: 4000 },
  backdrop: { files: ["index.js", "runtime.js", "worker.js", "backdrop-wasm.js"], budget: 100_000 },
  // With `simulation="gpu"`, which needs no worker.
  "backdrop-gpu": { files: ["index.js", "runtime.js", "backdrop-gpu-wasm.js"], budget: 105_000 },
  library: { files: ["index.js", "runtime.js", "library.js", "library-wasm.js"], budget: 400_000 },
  confetti: { files: ["confetti.js", "confetti-wasm.js", "confetti-worker.js"], budget: 120_000 },
  webgl: { files: ["webgl.js", "backdrop-glsl.js"], budget: 20_000 },
  media: { files: ["media.js"], budget: 12_000 },
  gpu: { files: ["gpu.js", "library-wasm.js", "media.js"], budget: 400_000 },
  // `library` and `gpu` fetch each of these only for a scene or an effect that has such a thing.
  "+backdrop": { files: ["side-backdrop-wasm.js"], budget: 32_000 },
  "+demos": { files: ["side-demos-wasm.js"], budget: 20_000 },
  "+programs": { files: ["side-programs-wasm.js"], budget: 36_000 },
  geometry: { files: ["geometry.js", "geometry-wasm.js"], budget: 20_000 },
};

export function gzippedSize(files: string[]): number {
  const sizes = files.map((file) => gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length);
  return sizes.reduce((sum, size) => sum + size);
}
