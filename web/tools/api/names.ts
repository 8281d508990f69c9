// What C's names become in TypeScript.
import type { Enum } from "./description.js";

export const camelCase = (name: string) =>
  name.toLowerCase().replace(/[_-](.)/g, (_, letter: string) => letter.toUpperCase());

/** mote_blend_factor is BlendFactor, and mt_load is MtLoad. */
export const pascalCase = (name: string) => camelCase(`_${name.replace(/^mote_/, "")}`);

export const constantCase = (name: string) => name.replace(/^mote_/, "").toUpperCase();

/** An enum's members with the words that all start with left out: "one-minus-source". */
export function wordsOf({ members }: Enum): string[] {
  const names = members.map(({ name }) => name.toLowerCase().split("_"));
  const shared = names[0]!.findIndex((word, place) =>
    names.some((name) => name[place] !== word || name.length === place + 1),
  );
  return names.map((name) => name.slice(shared).join("-"));
}

/** WebGPU's word for each of an enum's. Nothing, where it has none. */
export const IN_WEBGPU: Record<string, (word: string) => string | undefined> = {
  mote_blend_factor: (word) => word.replace("source", "src").replace("target", "dst"),
  mote_compare: (word) => (word === "default" ? undefined : word),
  mote_format: (word) =>
    word === "none"
      ? undefined
      : word
          .replace(/^(\w+8|rgb10a2|depth16)(?=$|-srgb)/, "$1unorm")
          .replace("depth24", "depth24plus")
          .replace("b10-", "b10u")
          .replace(/-(snorm|uint|sint|float)/, "$1"),
  mote_topology: (word) => word.replace(/s$/, "-list"),
  mote_wrap: (word) => ({ clamp: "clamp-to-edge", mirror: "mirror-repeat" })[word] ?? word,
  mt_load: (word) => ({ clear: "clear", keep: "load" })[word],
  mt_slot_type: (word) =>
    ({
      uniform: "uniform",
      "dynamic-uniform": "uniform",
      storage: "storage",
      "read-storage": "read-only-storage",
      sampler: "filtering",
      "nearest-sampler": "non-filtering",
      "comparing-sampler": "comparison",
      "unfiltered-texture": "unfilterable-float",
      "write-texture": "write-only",
      "read-texture": "read-only",
    })[word] ?? word.replace("-texture", ""),
};
