import { type Plan, themeOf } from "./plan.js";

// The backdrop's defaults, which are needed before its module has come, or without it.
const PALETTE = ["#2dd4bf", "#38a3f8", "#8b6cf6", "#ec5fb0", "#fb9a5c"];
const DARK = "#080a16";
const LIGHT = "#f9fafe";

const POOLS = ["0 0", "30% 45%", "70% 15%", "60% 95%", "100% 85%"];

// Anything but a colour is left out, so that a setting cannot add CSS of its own.
function colorsIn(text = ""): string[] {
  const words = text.match(/[^\s,(]+(\([^()]*\))?/g) ?? [];
  return words.filter((word) => CSS.supports("color", word));
}

/** A CSS background: soft pools of the palette's colours, on the theme's. */
export function gradientOf(plan: Plan): string {
  const isLight = themeOf(plan) === "light";
  const given = colorsIn(plan.settings.get("palette"));
  const palette = given.length > 0 ? given : PALETTE;
  const [ground = isLight ? LIGHT : DARK] = colorsIn(
    plan.settings.get(isLight ? "light_background" : "dark_background"),
  );
  const pools = POOLS.map((place, index) => {
    const color = palette[Math.floor(((index + 0.5) * palette.length) / POOLS.length)]!;
    return `radial-gradient(at ${place},color-mix(in srgb,${color} 24%,#0000),#0000 60%)`;
  });
  return `${pools.join()},${ground}`;
}
