import { decodeText } from "../download.js";
import { refuse } from "../wasm/arguments.js";
import * as S from "../wasm/generated/structs.js";
import type { Core } from "./core.js";
import { Address } from "./writers.js";

/**
 * WGSL text; an entry of the library, such as "noise/simplex2"; "splatter"; or a file's URL. Errors
 * call text by its `name`, if it has one.
 */
export type Part = string | URL | { wgsl: string; name?: string };

/** Parts are joined in order. */
export type Code = Part | readonly Part[];

interface Read {
  name: string;
  text?: string;
}

async function readPart(core: Core, given: Part): Promise<Read> {
  const part = given instanceof URL ? given.href : given;
  if (typeof part !== "string") {
    return typeof part?.wgsl === "string"
      ? { name: part.name ?? "wgsl", text: part.wgsl }
      : refuse("code", part, "WGSL, a library entry or a URL");
  }
  if (/^(\w+\/\w+|splatter)$/.test(part)) {
    return { name: part };
  }
  if (/\s|^$/.test(part) && !part.startsWith("data:")) {
    return { name: "wgsl", text: part };
  }
  return {
    name: /[^/]*?(?=[?#]|$)/.exec(part)![0].slice(0, 60),
    text: decodeText(await core.download(part)),
  };
}

/** @internal Downloads the files. The result makes a `mote_parts` for a call. */
export async function readCode(core: Core, code: Code) {
  const parts = await Promise.all([code].flat().map((part) => readPart(core, part)));
  return () => {
    const at = core.list(S.mote_part, parts, "code");
    core.c.findParts(at, parts.length);
    return { items: new Address(at), count: parts.length };
  };
}
