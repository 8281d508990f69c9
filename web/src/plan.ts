import type { MountOptions, What } from "./types.js";

/** All that the page has asked for. The loader keeps it, so a scene can start again from it. */
export interface Plan extends Omit<MountOptions, "settings"> {
  canvas: HTMLCanvasElement;
  what: What;
  /** As text, by `keyOf` their names. */
  settings: Map<string, string>;
  /** The custom element, if the settings are its attributes. */
  element?: HTMLElement;
}

export interface Listener {
  shown(): void;
  failed(error: unknown, deviceWasLost?: boolean): void;
}

export const LIGHT_SCHEME = "(prefers-color-scheme: light)";

export function keyOf(name: string): string {
  return name.toLowerCase().replaceAll("-", "_");
}

export function themeOf({ settings }: Plan): string {
  const theme = settings.get("theme")?.trim().toLowerCase() ?? "auto";
  if (theme !== "auto") {
    return theme;
  }
  return matchMedia(LIGHT_SCHEME).matches ? "light" : "dark";
}
