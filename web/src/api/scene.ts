import type { KnownName, SceneName, SceneSettings } from "../checked.js";
import { WHOLE_URL } from "../library/effect.js";
import type { Param } from "../types.js";
import { finite, flatten, record, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Core } from "./core.js";
import type { Device } from "./device.js";
import { type EffectSource, isName, loadEffect } from "./effect.js";
import { GpuResource } from "./gpu-resource.js";
import type { ParamValue } from "./instance.js";
import { paramsOf, textFrom } from "./params.js";
import type { Pointer, Target } from "./target.js";
import { value } from "./writers.js";

export interface SceneOptions {
  /** Parameters by name, with those of post effects: `post_bloom` and so on. */
  settings?: Record<string, ParamValue>;
  seed?: number;
}

function textOf(core: Core, name: string, given: ParamValue): string {
  const text = String(
    typeof given === "string" || typeof given === "boolean" ? given : flatten(given, name),
  );
  return WHOLE_URL.test(text) ? core.files.nameOf(text) : text;
}

/** Fills a target by itself: a ready scene, or an effect with its camera, layers and post effects. */
export class Scene extends GpuResource {
  readonly [Symbol.toStringTag] = "Scene";

  get params(): Param[] {
    return this.use((c, id, core) => {
      const type = core.view(c.mote_scene_get_context(id)).u32(C.mote_scene_context.type);
      return paramsOf(core, core.view(type).u32(C.mote_scene_type.params));
    });
  }

  /** A parameter, as text that would set it again. */
  get(name: string): string {
    return this.use((c, id, core) =>
      core.files.urlOf(
        textFrom(core, (at, size) => c.mote_scene_get(id, core.text(name, "name"), at, size)),
      ),
    );
  }

  /** It takes effect at once, unless a file has to come first. One that is not live restarts it. */
  async set(name: string, given: ParamValue): Promise<void> {
    await this.core.patiently(() =>
      this.act((c, id, core) =>
        c.mote_scene_set(
          id,
          core.text(name, "name"),
          core.pack(value, textOf(core, name, given), name),
        ),
      ),
    );
  }

  /** Runs the steps up to `time`, which is in seconds and never goes back, and draws. */
  render(target: Target, time: number, pointer?: Pointer): this {
    return this.core.frame(() =>
      this.act((c, id, core) => {
        const targetId = core.idOf(target, "Target", "target");
        return (
          c.mote_scene_set_pointer(
            id,
            core.pack(S.mote_pointer, pointer ?? target.pointer, "pointer"),
          ) || c.mote_scene_render(id, targetId, finite(time, "time"))
        );
      }),
    );
  }

  /** Makes the next frame the one at that time of the scene, earlier or later. */
  seek(time: number): this {
    return this.act((c, id) =>
      c.mote_scene_seek(id, finite(time, "time"), BigInt(Math.max(Math.round(60 * time), 0))),
    );
  }

  /** Starts it again. */
  reseed(seed: number): this {
    return this.act((c, id) => c.mote_scene_reseed(id, whole(seed, "seed")));
  }

  /** Makes ahead the pipelines for such a target. */
  async compile(target: Target): Promise<void> {
    await this.act((c, id, core) =>
      c.mote_scene_compile(id, core.idOf(target, "Target", "target")),
    ).core.compiled();
  }
}

/** A ready scene knows the names of its parameters. */
export interface ReadyScene<Table> extends Scene {
  set<Name extends string>(name: KnownName<Table, Name>, given: ParamValue): Promise<void>;
  get<Name extends string>(name: KnownName<Table, Name>): string;
}

export type SceneOf<Source> = [Source] extends [SceneName]
  ? ReadyScene<SceneSettings[Source]>
  : Scene;

/** @internal */
export async function makeScene(
  core: Device,
  source: EffectSource,
  options: SceneOptions,
): Promise<Scene> {
  const given = Object.entries(record(record(options).settings ?? {}, "options.settings"));
  const settings = given.map(([name, each]) => ({ name, value: textOf(core, name, each) }));
  const effect = isName(source) ? undefined : await loadEffect(core, source);
  const { c } = core;
  const held = [effect?.id ?? 0n];
  const free = () => held.forEach((id) => c.mote_destroy(id));
  try {
    const type = await core.patiently(() => {
      const plain = core.need(
        effect
          ? c.mote_effect_scene_type(effect.id)
          : c.mote_scene_find(core.text(source, "source")),
      );
      held.unshift(c.mote_post_wrapper_create(plain, 0));
      return core.need(c.mote_post_wrapper_scene_type(held[0]!));
    });
    const seed = options.seed ?? (effect ? c.mote_effect_get_seed(effect.id) >>> 0 : 0);
    return await core.patiently(() => {
      const desc = core.pack(S.mote_scene_desc, {
        ...options,
        seed,
        settings,
        settingCount: settings.length,
      });
      core.heap.putWord(desc + C.mote_scene_desc.files, c.files());
      const scene = new Scene(core, c.mote_scene_create(core.gpu, type, desc), free);
      held.unshift(scene.id);
      return scene;
    });
  } catch (error) {
    free();
    throw error;
  }
}
