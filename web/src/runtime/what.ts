// What can be told of a scene before its module has come.
import type { Plan } from "../plan.js";
import type { Look, Value } from "../types.js";

export const SCENE_NAME = /^[^./:]*$/;
export const WGSL_FILE = /\.wgsl([?#]\S*)?$/i;

const MOVES_ON_WEBGL = /^(backdrop|fireworks|fountain|smoke|vortex)$/i;
const BACKDROP_KEY = /^(mote|\$schema|description|scene|params|palette|post|seed)$/;

interface Effect {
  mote?: unknown;
  scene?: unknown;
  emitters?: unknown;
  layers?: unknown;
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

export function movesOnWebGl(plan: Plan): boolean {
  const moves = (each: unknown): boolean => {
    const { scene, emitters, layers } = Object(each) as Effect;
    return (
      !!emitters ||
      MOVES_ON_WEBGL.test(String(scene)) ||
      [layers].flat().some((layer) => layer && moves(layer))
    );
  };
  return !!plan.guest || moves(effectOf(plan));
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
