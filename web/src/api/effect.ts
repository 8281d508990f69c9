import type { CheckedWhat, EffectFile } from "../checked.js";
import { brief, decodeText } from "../download.js";
import { readEffect } from "../library/effect.js";
import type { Look } from "../types.js";
import { record } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import type { Core } from "./core.js";
import { MoteError } from "./errors.js";
import { Resource } from "./resource.js";

/** An effect file's URL, a ready effect's name, a look, or what an effect file holds. */
export type EffectSource = string | URL | Look | object;

/** An effect that is written out fails to compile if a name in it is misspelt. */
export type Checked<Source> = Source extends { mote: 1 } ? EffectFile : CheckedWhat<Source>;

/** A document of emitters, which never changes. Its instances play on if it is disposed. */
export class Effect extends Resource {
  readonly [Symbol.toStringTag] = "Effect";

  /** @internal A `mote_effect_slot`. */
  slot(name: string, at = this.core.take(C.mote_effect_slot.SIZE)): number {
    const { core } = this;
    core.c.mote_effect_find(at, core.idOf(this, "Effect", ""), core.text(name, "name"));
    core.made(core.heap.view.getBigUint64(at + C.mote_effect_slot.id, true));
    return at;
  }
}

/** @internal */
export const isName = (source: unknown): source is string =>
  typeof source === "string" && /^\w+$/.test(source);

async function readJson(core: Core, url: string): Promise<[json: unknown, path: string]> {
  const text = decodeText(await core.download(url));
  // Its own files are found from its folder.
  const path = /^(data|blob):/.test(url)
    ? "effect"
    : new URL(url, document.baseURI).href.replace(/[?#].*/, "");
  try {
    return [JSON.parse(text), path];
  } catch (error) {
    throw new MoteError("format", `'${brief(url)}' is not JSON: ${(error as Error).message}`);
  }
}

/** @internal */
export async function loadEffect(core: Core, source: EffectSource): Promise<Effect> {
  if (isName(source)) {
    return core.patiently(
      () => new Effect(core, core.c.mote_effect_ready(core.text(source, "source"))),
    );
  }
  const isUrl = typeof source === "string" || source instanceof URL;
  const {
    effect = source,
    name = "effect",
    files,
  } = isUrl ? {} : (record(source, "source") as Partial<Look>);
  const [json, path] = isUrl
    ? await readJson(core, String(source))
    : [effect, files ? core.files.addEffect(name, { files }) : name];
  const id = await readEffect(core, core.files, json, path);
  return core.run(() => new Effect(core, id));
}
