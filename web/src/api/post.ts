import type { Param } from "../types.js";
import { finite, record } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import { callNow, type Device } from "./device.js";
import { camelCase } from "./errors.js";
import { GpuResource } from "./gpu-resource.js";
import { paramsOf } from "./params.js";
import { leaveToOwner } from "./resource.js";
import { Target } from "./target.js";

/** The defaults change nothing. */
export interface PostSettings {
  /** The share of the light above the threshold that is added, blurred. */
  bloom?: number;
  bloomThreshold?: number;
  bloomSpread?: number;
  /** CSS pixels that red moves out, and blue in, at the corners. */
  aberration?: number;
  exposure?: number;
  toneMap?: (typeof C.TONE_MAP_WORDS)[number];
  /** How much of the corners' light is lost. */
  vignette?: number;
  grain?: number;
  /** What is drawn is linear light, not colours encoded for display. */
  linearInput?: boolean;
}

/** Bloom, tone mapping and a film look, over an HDR picture. */
export class Post extends GpuResource {
  readonly [Symbol.toStringTag] = "Post";
  #settings: PostSettings = {};

  get params(): Param[] {
    const params = this.use((c, _, core) => paramsOf(core, c.mote_post_table()));
    return params.map((param) => ({ ...param, name: camelCase(param.name) }));
  }

  /** A setting, as text. */
  get(name: keyof PostSettings): string {
    return String(
      this.#settings[name] ?? this.params.find((param) => param.name === name)?.initial,
    );
  }

  set<Name extends keyof PostSettings>(name: Name, value: PostSettings[Name]): this;
  set(settings: PostSettings): this;
  set(given: PostSettings | string, value?: unknown): this {
    const settings: PostSettings = {
      ...this.#settings,
      ...(typeof given === "string" ? { [given]: value } : record(given, "settings")),
    };
    this.act((c, id, core) => {
      const { at } = core.out(C.mote_post_settings.SIZE, c.mote_post_defaults);
      return c.mote_post_set_settings(
        id,
        core.pack(S.mote_post_settings, settings, "settings", at),
      );
    });
    this.#settings = settings;
    return this;
  }

  /** `record` draws into an HDR target that fits `output`. `time`, in seconds, moves the grain. */
  render(output: Target, record: (input: Target) => void, time = 0): this {
    return this.core.frame(() =>
      this.act((c, id, core) => {
        const outputId = core.idOf(output, "Target", "output");
        callNow(record, new Target(core, c.mote_post_input(id, outputId), leaveToOwner));
        return c.mote_post_render(id, outputId, finite(time, "time"));
      }),
    );
  }
}

/** @internal */
export function makePost(core: Device, settings: PostSettings): Post {
  const post = core.run((c) => new Post(core, c.mote_post_create(core.gpu, 0)));
  return post.orDispose(() => post.set(record(settings, "settings")));
}
