// Writes each shipped effect as a module, `mote-scene/looks/NAME`, that holds its files.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { DIST, ROOT } from "./paths.js";

const READY = "effects";
const FOLDERS = [
  "examples/looks",
  READY,
  "examples/effects",
  "examples/programs",
  "examples/shots",
];

/** For files whose own name another has. */
const NAMES: Record<string, string> = {
  "examples/shots/reveal.json": "emblem",
  "examples/shots/snow.json": "winter",
};

/** For files that the manual quotes whole, and so keeps short. */
const DESCRIPTIONS: Record<string, string> = {
  ants: "Ants that wear paths by following each other's scent",
  assemble: "Embers that gather into a word",
  bubbles: "Soap bubbles that wobble as they rise",
  caption: "A caption that slides in over a picture",
  composite: "A fire, and the haze of its heat, over a picture",
  hello: "A title that sparks underline",
  hunt: "Sharks that cut through a school of fish",
  reveal: "Falling dots that take the colours of a photograph",
  shells: "Shells that burst, each with its own power",
  space: "Dots that keep their distance",
  waves: "A disc of particles that ripples",
};

const TYPES: Record<string, string> = {
  ".jpg": "image/jpeg",
  ".ogg": "audio/ogg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export interface Effect {
  description?: string;
  duration?: number;
  loop?: boolean;
  emitters?: { duration?: number }[];
  [key: string]: unknown;
}

export interface ShippedLook {
  name: string;
  /** From the repository's root. */
  path: string;
  effect: Effect;
  /** As the effect writes them. */
  files: string[];
}

function textsIn(value: unknown): string[] {
  return typeof value === "string"
    ? [value]
    : Object.values(Object(value) as object).flatMap(textsIn);
}

function readLook(path: string): ShippedLook {
  const effect = JSON.parse(readFileSync(join(ROOT, path), "utf8")) as Effect;
  delete effect.$schema;
  delete effect.shutter; // motion blur draws each frame many times, which is for video
  const isFile = (text: string) =>
    /^[\w./-]+\.\w+$/.test(text) &&
    statSync(join(ROOT, dirname(path), text), { throwIfNoEntry: false })?.isFile();
  const files = [...new Set(textsIn(effect).filter(isFile))];
  const name = NAMES[path] ?? basename(path, ".json");
  effect.description ??= DESCRIPTIONS[name];
  return { name, path, effect, files };
}

export function findLooks(): ShippedLook[] {
  const looks = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => file.endsWith(".json"))
      .map((file) => readLook(`${folder}/${file}`)),
  );
  const twin = looks.find((look) => looks.find(({ name }) => name === look.name) !== look);
  if (twin) {
    throw new Error(`Another look is named ${twin.name}. Give ${twin.path} a name in NAMES.`);
  }
  return looks;
}

/** WGSL stays text, which packs better. */
function dataUrl(file: string): string {
  const bytes = readFileSync(file);
  return file.endsWith(".wgsl")
    ? `data:,${bytes.toString().replace(/[^ -~]|[%#?]/gu, encodeURIComponent)}`
    : `data:${TYPES[extname(file)] ?? ""};base64,${bytes.toString("base64")}`;
}

export function buildLooks(): void {
  const [scripts, types] = [join(DIST, "looks"), join(DIST, "types/looks")];
  [scripts, types].forEach((folder) => mkdirSync(folder, { recursive: true }));
  for (const { name, path, effect, files } of findLooks()) {
    const look = {
      name,
      // The module has the ready effects, with shorter names for their parameters.
      effect: dirname(path) === READY ? { mote: effect.mote, scene: name } : effect,
      files: Object.fromEntries(
        files.map((file) => [file, dataUrl(join(ROOT, dirname(path), file))]),
      ),
    };
    writeFileSync(
      join(scripts, `${name}.js`),
      `import { defineLook } from "../index.js";\nexport default defineLook(${JSON.stringify(look)});\n`,
    );
    writeFileSync(
      join(types, `${name}.d.ts`),
      `import type { Look } from "../index.js";\n/** ${effect.description ?? name}. */\n` +
        "declare const look: Look;\nexport default look;\n",
    );
  }
}
