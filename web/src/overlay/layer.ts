// A canvas over the whole window, which takes no input, and is in the document only while it shows.

const STYLE =
  "all:initial;display:block;position:fixed;inset:0;width:100%;height:100%;" +
  "z-index:2147483647;pointer-events:none";

export class Layer {
  readonly canvas = document.createElement("canvas");
  // In a shadow root, none of the page's rules reach it or its ::backdrop.
  readonly #holder = document.createElement("mote-overlay");

  constructor() {
    this.#holder.style.cssText = "display:contents!important";
    this.#holder.attachShadow({ mode: "open" }).append(this.canvas);
    this.canvas.style.cssText = STYLE;
    this.canvas.ariaHidden = "true";
    this.canvas.popover = "manual";
  }

  /** As a popover, it lies over every dialog that is open by now. */
  show(): void {
    if (!this.#holder.isConnected) {
      document.documentElement.append(this.#holder);
    }
    this.canvas.togglePopover?.(false);
    this.canvas.togglePopover?.(true);
  }

  hide(): void {
    this.#holder.remove();
  }
}

export function prefersStillness(motion: unknown = "auto"): boolean {
  return motion === "auto"
    ? matchMedia("(prefers-reduced-motion: reduce)").matches
    : motion === "reduced";
}
