// Tells the page of a player's state: CSS, and an element's listeners.
import type { Host, Plan } from "../plan.js";

const internals = new WeakMap<HTMLElement, ElementInternals>();

/** A canvas has `data-state`, and the element `:state()`, which no framework would tidy away. */
export function showState({ canvas, element }: Plan, state?: string): void {
  canvas.toggleAttribute("data-state", !!state);
  if (state) {
    canvas.dataset.state = state;
  }
  if (element) {
    internals.set(element, internals.get(element) ?? element.attachInternals());
    try {
      const { states } = internals.get(element)!;
      states.clear();
      states.add(state ?? "destroyed");
    } catch {
      // This browser has no :state().
    }
  }
}

export function announce({ element }: Plan, host: Host, type: "ready" | "frame"): void {
  host.dispatchEvent(new Event(type));
  const event = new Event(type);
  element?.dispatchEvent(event);
  if (element && type === "ready") {
    element.dispatchEvent(new Event("Ready")); // what React's onReady listens for
    element.onready?.(event);
  }
}

/** React takes onError for one of its own events, but listens for it only on the likes of <img>. */
export function tellReactOfErrors({ element }: Plan, signal: AbortSignal): void {
  const tell = (event: Event) => {
    const key = Object.keys(element!).find((key) => key.startsWith("__reactProps$"));
    const props: unknown = Reflect.get(element!, key!);
    (props as { onError?: (event: Event) => void } | undefined)?.onError?.(event);
  };
  element?.addEventListener("error", tell, { signal });
}
