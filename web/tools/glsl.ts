// Translates the shaders that run without WebGPU into GLSL for WebGL 2, so that each is written
// once. What WebGL lacks is first put another way, in WGSL, as src/webgl expects it.
import { translate } from "naga-wasm";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.js";

const MODES = ["particles", "links", "contours", "flow"];

/** For each module, its shaders as lists of parts. */
const SHADERS = {
  backdrop: [
    ["backdrop/blur"],
    ["backdrop/composite"],
    ...MODES.map((mode) => ["backdrop/mode", `backdrop/modes/${mode}`]),
  ],
  library: [["effect/world_triangles"], ["effect/shot/compose"], ["sprites/batch"]],
};
const COMMON = [["render/shader/cover"], ["post/bloom"], ["post/finish"]];

/** As WORDS_IN_ROW in src/webgl/buffer.ts. */
const WORDS_IN_ROW = 2048;

function joined(parts: string[], seen = new Set<string>()): string {
  const texts = parts.map((part) => {
    if (seen.has(part)) {
      return "";
    }
    seen.add(part);
    const files = ["src", "shaders"].map((folder) => join(ROOT, folder, `${part}.wgsl`));
    const text = readFileSync(files.find(existsSync) ?? part, "utf8");
    return joined(/^\/\/ needs: (.*)/m.exec(text)?.[1]!.split(" ") ?? [], seen) + text;
  });
  return texts.join("").replace(/\/\/.*/g, "");
}

/** An expression for a value whose words follow each other, with no padding. */
function reading(wgsl: string, type: string, word: () => string): string {
  const members = new RegExp(`struct ${type} {([^}]*)}`).exec(wgsl)?.[1];
  const types = members
    ? members.match(/(?<=: )\w+/g)!
    : Array<string>(Number(/^vec(\d)f$/.exec(type)?.[1] ?? 0)).fill("f32");
  return types.length > 0
    ? `${type}(${types.map((each) => reading(wgsl, each, word)).join()})`
    : `bitcast<${type}>(${word()})`;
}

/** Turns each `name[index]` into a call. */
function indexedByCall(wgsl: string, name: string): string {
  for (let start; (start = wgsl.indexOf(`${name}[`)) >= 0;) {
    let end = start + name.length;
    for (let depth = 1; depth > 0;) {
      end++;
      depth += Number(wgsl[end] === "[") - Number(wgsl[end] === "]");
    }
    const index = wgsl.slice(start + name.length + 1, end);
    wgsl = `${wgsl.slice(0, start)}${name}_at(u32(${index}))${wgsl.slice(end + 1)}`;
  }
  return wgsl;
}

/** A storage array becomes a texture of words. */
function withoutStorage(wgsl: string): string {
  for (const [declaration, name, type] of wgsl.matchAll(/var<storage> (\w+): array<(\w+)>;/g)) {
    let words = 0;
    const value = reading(wgsl, type!, () => `${name}_word(at + ${words++}u)`);
    wgsl = indexedByCall(wgsl, name!).replace(
      declaration,
      `var ${name}: texture_2d<u32>;
      fn ${name}_word(at: u32) -> u32 {
        return textureLoad(${name}, vec2u(at % ${WORDS_IN_ROW}u, at / ${WORDS_IN_ROW}u), 0).x;
      }
      fn ${name}_at(index: u32) -> ${type} { let at = index * ${words}u; return ${value}; }`,
    );
  }
  return wgsl;
}

/** A kernel that stores one texel becomes a fragment shader, and its texture just a size. */
function withoutCompute(wgsl: string): string {
  const name = /var (\w+): texture_storage_2d/.exec(wgsl)?.[1];
  if (!name) {
    return wgsl;
  }
  return wgsl
    .replace(
      /var \w+: texture_storage_2d.*/,
      `var<uniform> ${name}: vec2u; var<private> out: vec4f;`,
    )
    .replaceAll(`textureDimensions(${name})`, name)
    .replace(new RegExp(`textureStore\\(${name}, [\\w.]+, (.*)\\);`, "g"), "out = $1;")
    .replace(
      /@compute .*\s+fn (\w+)\(@builtin\(global_invocation_id\) /g,
      `@fragment fn $1(@builtin(position) at: vec4f) -> @location(0) vec4f {
        $1_texel(vec3u(vec2u(at.xy), 0u));
        return out;
      }
      fn $1_texel(`,
    );
}

/** In GLSL a texture has one sampler. All those that WebGL meets are linear. */
function withOneSampler(wgsl: string): string {
  const [first, ...others] = wgsl.match(/(?<=var )\w+(?=: sampler;)/g) ?? [];
  return others.reduce(
    (text, name) => text.replace(new RegExp(`(?<!var )\\b${name}\\b`, "g"), first!),
    wgsl,
  );
}

function tightened(glsl: string): string {
  return glsl
    .replace("void main", "uniform float flip;$&")
    .replace(/vec2\(-gl_Position\.y/g, "vec2(flip*gl_Position.y")
    .replace(/\s*([^\w\s#+-])\s*/g, "$1")
    .replace(/ ([+-]) (?![+-])/g, "$1");
}

/** The text of a script whose default export has each entry point's GLSL, by its name. */
export function glslModule(module: keyof typeof SHADERS): string {
  const entries: Record<string, string> = {};
  for (const parts of [...COMMON, ...SHADERS[module]]) {
    const constant = joined(parts).replace(/^override /gm, "const ");
    const source = withOneSampler(withoutCompute(withoutStorage(constant)));
    for (const [, kind, entryPoint] of source.matchAll(/@(vertex|fragment)\s+fn (\w+)/g)) {
      const stage = kind as "vertex" | "fragment";
      const options = { version: "300 es", stage, entryPoint: entryPoint! } as const;
      entries[entryPoint!] = tightened(translate({ from: "wgsl", to: "glsl", source, options }));
    }
  }
  return `export default ${JSON.stringify(entries)};\n`;
}
