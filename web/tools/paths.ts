// The Makefile names the folders of the builds and the dependencies. The tools run bundled, from web/out.
import { resolve } from "node:path";

export const WEB = resolve(import.meta.dirname, "..");
export const ROOT = resolve(WEB, "..");
export const DIST = resolve(WEB, "dist");
export const BINDINGS = resolve(WEB, "src/wasm/generated");
export const NATIVE_BUILD = resolve(ROOT, process.env.BUILD ?? "build");
export const WEB_BUILD = resolve(ROOT, process.env.WEB_BUILD ?? "build-web");
export const DEPS = resolve(ROOT, process.env.DEPS ?? ".deps");
export const WEB_DEPS = resolve(ROOT, process.env.WEB_DEPS ?? ".deps-web");
export const WASM = resolve(WEB_BUILD, "wasm");
export const GALLERY = resolve(WEB_BUILD, "gallery");
export const EFFECTS = resolve(ROOT, "examples/effects");
export const SCHEMA = resolve(ROOT, "docs/effect.schema.json");
/** The library's side modules, as sides.cmake names them. */
export const SIDES = ["side-backdrop", "side-demos", "side-programs"];
