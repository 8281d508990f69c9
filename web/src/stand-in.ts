// The CSS background that stands in for a scene until its first frame, and where it cannot run.
import { fillVariables, isLight, wordsIn } from "./page-style.js";
import { keyOf, type Plan } from "./plan.js";
import type { Look } from "./types.js";

// The scenes' defaults, which are needed before their module has come, or without it.
const BACKGROUNDS: Record<string, string> = {
  dam_break: "#1a2530",
  fireworks: "#04040d",
  flow: "#030408",
  fountain: "#03060f",
  galaxy: "#020208",
  murmuration: "#b9a0a6",
  slime: "#020308",
  smoke: "#0c0e14",
  sprites: "#171433",
  tiles: "#0000",
  vortex: "#03020a",
  water: "#0000",
};
const PALETTE = "#2dd4bf #38a3f8 #8b6cf6 #ec5fb0 #fb9a5c";
const DARK = "#080a16";
const LIGHT = "#f9fafe";

const NO_EFFECT_FILE = /^[^./:]*$|\.w(gsl|asm)\b/;

const POOLS = ["0 0", "30% 45%", "70% 15%", "60% 95%", "100% 85%"];
const POOL_PERCENT = 24;

interface Effect {
  scene?: unknown;
  params?: object;
  palette?: unknown;
  emitters?: unknown;
  background?: unknown;
  passes?: { clear?: unknown }[];
}

function colorOfNumbers(numbers: number[]): string {
  const isBytes = numbers.every(Number.isInteger) && Math.max(...numbers) > 16;
  const [red, green, blue] = numbers.map((number) => (isBytes ? number : 255 * number));
  const alpha = numbers[3] ?? 1;
  return `rgb(${red} ${green} ${blue}/${alpha > 1 ? alpha / 255 : alpha})`;
}

// Anything but a colour is left out, so that a setting cannot add CSS of its own.
function colorsIn(value: unknown): string[] {
  if (Array.isArray(value) && typeof value[0] !== "number") {
    return value.flatMap(colorsIn);
  }
  const words = wordsIn(String(value));
  const colors = isNaN(+words[0]!)
    ? words
    : words.flatMap((_, at) => (at % 4 ? [] : colorOfNumbers(words.slice(at, at + 4).map(Number))));
  return colors.filter((color) => CSS.supports("color", color));
}

export function standInOf({ canvas, element, what, settings, effect }: Plan): string | undefined {
  effect ??= (what as { effect?: object } | undefined)?.effect;
  const {
    scene,
    params,
    palette: listed,
    emitters,
    background,
    passes,
  } = (effect || { scene: what }) as Effect;
  const own = new Map<string, unknown>([
    ["theme", effect && !(what as Look).name && "dark"],
    ["palette", listed],
    ["background", emitters ? (background ?? "#000") : passes?.at?.(-1)?.clear],
    ...Object.entries(params ?? {}).map(([name, value]) => [keyOf(name), value] as [string, never]),
  ]);
  const read = (key: string) =>
    fillVariables(canvas, String((settings.get(key) as string) ?? "")) || own.get(key);
  const name = keyOf(String(scene));
  const [plain] = colorsIn([read("background"), BACKGROUNDS[name]].map(String));
  // Only running a shader tells whether it is opaque, so its gradient must not cover anything. An
  // effect file has yet to say.
  const isBehind = [canvas, element ?? canvas.parentElement].some(
    (each) => each && +getComputedStyle(each).zIndex < 0,
  );
  const isKnown = effect !== undefined || !(what as string)?.trim || NO_EFFECT_FILE.test(name);
  if (plain || !(name === "backdrop" || (isBehind && isKnown))) {
    return plain;
  }

  // The backdrop's: soft pools of the palette's colours, on the theme's.
  const theme = /light|dark/.exec(keyOf(String(read("theme"))))?.[0];
  const light = theme ? theme === "light" : isLight(canvas);
  const given = colorsIn(read("palette"));
  const palette = given[0] ? given : colorsIn(PALETTE);
  const [ground = light ? LIGHT : DARK] = colorsIn(read(`${light ? "light" : "dark"}_background`));
  const glow = Number(read("glow"));
  const percent = POOL_PERCENT * (glow >= 0 && glow < 1 ? glow : 1);
  const pools = POOLS.map((place, index) => {
    const color = palette[(((index + 0.5) * palette.length) / POOLS.length) | 0]!;
    return `radial-gradient(at ${place},color-mix(in srgb,${color} ${percent}%,#0000),#0000 60%)`;
  });
  return [...pools, ground].join();
}
