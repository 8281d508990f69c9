// What the page's CSS says at the canvas: its colour scheme, variables and colours.
import { viewOf } from "./plan.js";

export const LIGHT_SYSTEM = "(prefers-color-scheme: light)";

/** Splits at the spaces and commas that are outside all brackets. */
export function wordsIn(text: string): string[] {
  const words = [""];
  let depth = 0;
  for (const character of text) {
    depth += +(character === "(") - +(character === ")");
    words.push(!depth && /[\s,]/.test(character) ? "" : words.pop()! + character);
  }
  return words.filter(Boolean);
}

/** Whether it is the page's scheme, or the system's if the page has both or neither. */
export function isLight(canvas: HTMLCanvasElement): boolean {
  const { colorScheme } = getComputedStyle(canvas);
  const meta = canvas.ownerDocument.querySelector<HTMLMetaElement>("meta[name=color-scheme]");
  const offered = String(colorScheme === "normal" ? meta?.content : colorScheme);
  const light = /light/.test(offered);
  return light === /dark/.test(offered) ? viewOf(canvas).matchMedia(LIGHT_SYSTEM).matches : light;
}

/** A property's value, as the page would compute it at the canvas. */
export function compute(canvas: HTMLElement, property: string, text: string): string {
  // A canvas's children inherit its style, and are not drawn.
  const reader = canvas.appendChild(document.createElement("span"));
  reader.style.cssText = "all:unset!important";
  reader.style.setProperty(property, text, "important");
  text = getComputedStyle(reader).getPropertyValue(property);
  reader.remove();
  return text;
}

/** An unset variable gives nothing. */
export function fillVariables(canvas: HTMLElement, text: string): string {
  return /var\(/i.test(text) ? compute(canvas, "--mote", text) : text;
}
