// Tells when the page's CSS may have changed at the canvas, and fills in what depends on it.
import { compute, fillVariables, LIGHT_SYSTEM, wordsIn } from "../page-style.js";
import { viewOf } from "../plan.js";

const VARIABLE = /var\(\s*(--[^\s,)]+)/gi;
const COLOR_OF_THE_PAGE = /^currentcolor$|^(light-dark|color-mix)\(|\(\s*from\s|calc\(/i;

export class StyleWatcher {
  readonly #watcher: HTMLElement;

  /** No event tells of a change of style, but for a transition's: whatever the cause, one runs. */
  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, changed: () => void) {
    const watcher = (this.#watcher = canvas.appendChild(document.createElement("span")));
    watcher.style.cssText = (
      "all:unset;outline-color:light-dark(#000,#fff);transition:1ms allow-discrete;" +
      "transition-property:color,color-scheme,outline-color,--mote;"
    ).replaceAll(";", "!important;");
    for (const stage of ["run", "start", "end", "cancel"]) {
      watcher.addEventListener(`transition${stage}`, (event) => event.stopPropagation());
    }
    watcher.addEventListener("transitionrun", changed);
    viewOf(canvas).matchMedia(LIGHT_SYSTEM).addEventListener("change", changed, { signal });
    // None runs while the canvas is not displayed.
    const sizes = new (viewOf(canvas).ResizeObserver)(changed);
    sizes.observe(canvas);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      watcher.remove();
    });
  }

  /** Names the values whose variables count as a change. */
  watch(values: Iterable<unknown>): void {
    const texts = [...values].filter((value) => typeof value === "string");
    const uses = texts.flatMap((text) => [...text.matchAll(VARIABLE)]);
    this.#watcher.style.setProperty("--mote", uses.map(([, name]) => `var(${name},0)`).join());
    void getComputedStyle(this.#watcher).color; // a transition needs a style to start from
  }
}

/** Fills in variables, and colours that depend on the page. An unset variable gives nothing. */
export function resolve(canvas: HTMLElement, text?: string): string | undefined {
  if (!text) {
    return text;
  }
  const filled = fillVariables(canvas, text);
  const colors = wordsIn(filled).filter(
    (word) => COLOR_OF_THE_PAGE.test(word) && CSS.supports("color", word),
  );
  const replace = (text: string, word: string) =>
    text.replace(word, compute(canvas, "color", word));
  return colors.reduce(replace, filled) || undefined;
}
