// What can be told of a scene before its module has come.
import { wordsIn } from "../page-style.js";
import type { Plan } from "../plan.js";
import type { Look, Value } from "../types.js";
import { resolve } from "./style-watcher.js";

export const SCENE_NAME = /^[^./:]*$/;
export const WGSL_FILE = /\.wgsl([?#]\S*)?$/i;

const NEEDS_WEBGPU = /^(flow|galaxy|sprites|tiles)$|[./:]/i;
const BACKDROP_KEY = /^(mote|\$schema|description|scene|params|palette|post|seed)$/;

interface Effect {
  mote?: unknown;
  scene?: unknown;
  emitters?: unknown;
  layers?: unknown;
  passes?: object;
  params?: Record<string, Value>;
  post?: Record<string, Value>;
  palette?: Value;
  seed?: number;
}

export function namesEffectFile(what: unknown): what is string {
  return (
    typeof what === "string" &&
    ![SCENE_NAME, WGSL_FILE, /\.wasm\b/i].some((kind) => kind.test(what))
  );
}

function effectOf({ what, effect }: Plan): Effect {
  return Object(effect || (what as Partial<Look> | null)?.effect || { scene: what }) as Effect;
}

/** What is no scene at all passes too, so that the library says what is wrong with it. */
export function movesOnWebGl(plan: Plan): boolean {
  const moves = (each: unknown): boolean => {
    const { scene, emitters, layers } = Object(each) as Effect;
    return Array.isArray(layers)
      ? layers.some(moves)
      : !!emitters || (typeof scene === "string" && !NEEDS_WEBGPU.test(scene));
  };
  const { what } = plan;
  const isOther =
    typeof what !== "string" && !["wgsl", "effect", 0].some((key) => key in Object(what));
  return isOther || moves(effectOf(plan));
}

/** A shader with a palette of its own is taken to be all of those colours. */
export function posterOfPalette(plan: Plan): string {
  const { passes, params, palette = params?.palette } = effectOf(plan);
  const text =
    passes &&
    palette &&
    resolve(plan.canvas, `${(plan.settings.get("palette") ?? palette) as string}`);
  const colors = wordsIn(text || "").filter((word) => CSS.supports("color", word));
  return colors[0] ? `linear-gradient(135deg,${colors.join()}${colors[1] ? "" : " 0 100%"})` : "";
}

/**
 * The backdrop has a small module of its own. That reads no effects, so it is given their values
 * as defaults: those of a look, and those of any other where the library's could not draw it.
 */
export function asBackdrop(plan: Plan, isWebGl: boolean) {
  const effect = effectOf(plan);
  const { scene, params, palette, post, seed = 0 } = effect;
  const isName = scene === plan.what;
  const isLook = !!(plan.what as Partial<Look> | null)?.name;
  const isPlain = Object.keys(effect).every((key) => BACKDROP_KEY.test(key));
  if (!/^backdrop$/i.test(String(scene)) || !(isName || isWebGl || (isLook && isPlain))) {
    return undefined;
  }
  const defaults: Record<string, Value> = {
    ...(isName || isLook ? {} : { theme: "dark" }),
    ...(palette && { palette }),
    ...params,
  };
  Object.entries(post ?? {}).forEach(([name, value]) => (defaults[`post_${name}`] = value));
  return { defaults, seed };
}
