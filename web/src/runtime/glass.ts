// Keeps panes of glass behind the elements that a selector matches.
import type { Plan } from "../plan.js";

const MOST_PANES = 8;

/** False for numbers, which give the panes directly. Throws if it is neither. */
export function isSelector(text: string): boolean {
  if (/^\s*([-+]?\.?\d|$)/.test(text)) {
    return false;
  }
  try {
    new DocumentFragment().querySelector(text);
  } catch {
    throw new Error(`'glass' is '${text}'; expected numbers or a CSS selector.`);
  }
  return true;
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function radiusOf(element: Element, box: DOMRect): number {
  const text = getComputedStyle(element).borderTopLeftRadius;
  const side = Math.min(box.width, box.height);
  return Math.min((parseFloat(text) || 0) * (text.includes("%") ? side / 100 : 1), side);
}

export class Glass {
  readonly #plan: Plan;
  readonly #root: Document | ShadowRoot;
  readonly #sizes: ResizeObserver;
  readonly #changes: MutationObserver;
  #watched: Element[] = [];
  #isWatching = false;

  /** `wake` is called when a pane may have moved. */
  constructor(plan: Plan, signal: AbortSignal, wake: () => void) {
    this.#plan = plan;
    this.#root = (plan.element ?? plan.canvas).getRootNode() as Document | ShadowRoot;
    this.#sizes = new ResizeObserver(wake);
    this.#changes = new MutationObserver(wake);
    for (const type of ["scroll", "transitionend", "animationend"]) {
      addEventListener(type, () => this.#isWatching && wake(), {
        signal,
        capture: true,
        passive: true,
      });
    }
    signal.addEventListener("abort", () => this.stop());
  }

  stop(): void {
    this.#isWatching = false;
    this.#watched = [];
    this.#sizes.disconnect();
    this.#changes.disconnect();
  }

  #watch(elements: Element[]): void {
    if (!this.#isWatching) {
      this.#isWatching = true;
      this.#changes.observe(this.#root, { subtree: true, childList: true, attributes: true });
    }
    const watched = this.#watched;
    watched.filter((old) => !elements.includes(old)).forEach((old) => this.#sizes.unobserve(old));
    elements.filter((each) => !watched.includes(each)).forEach((each) => this.#sizes.observe(each));
    this.#watched = elements;
  }

  /** The values of `glass` and `glass_radius`, for the first matches that are over the canvas. */
  measure(selector: string): [string, string] {
    const area = this.#plan.canvas.getBoundingClientRect();
    const elements: Element[] = [];
    const panes: number[] = [];
    const radii: number[] = [];
    for (const element of this.#root.querySelectorAll(selector)) {
      const box = element.getBoundingClientRect();
      if (box.width > 0 && box.height > 0 && overlaps(box, area)) {
        panes.push(box.x - area.x, box.y - area.y, box.width, box.height);
        radii.push(radiusOf(element, box));
        if (elements.push(element) === MOST_PANES) {
          break;
        }
      }
    }
    this.#watch(elements);
    return [panes.join(), radii.join() || "0"];
  }
}
