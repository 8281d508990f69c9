// Follows the canvas's size, and whether anyone can see it.
import { viewOf } from "../plan.js";

const MOST_PIXEL_RATIO = 2;

export interface ViewportListener {
  /** Called before the browser paints the new size. */
  resized(): void;
  visibilityChanged(): void;
}

export class Viewport {
  readonly #view: typeof window;
  #width = 0;
  #height = 0;
  #isInView = false;

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, listener: ViewportListener) {
    const view = (this.#view = viewOf(canvas));
    const sizes = new view.ResizeObserver((entries) => {
      ({ width: this.#width, height: this.#height } = entries.at(-1)!.contentRect);
      listener.resized();
    });
    const intersections = new view.IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)!.isIntersecting;
      listener.visibilityChanged();
    });
    for (const observer of [sizes, intersections]) {
      observer.observe(canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    view.document.addEventListener("visibilitychange", () => listener.visibilityChanged(), {
      signal,
    });

    const watchRatio = () => {
      const changed = () => {
        watchRatio();
        listener.resized();
      };
      view
        .matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`)
        .addEventListener("change", changed, {
          signal,
          once: true,
        });
    };
    watchRatio();
  }

  get isVisible(): boolean {
    return this.#isInView && !this.#view.document.hidden && this.#width > 0 && this.#height > 0;
  }

  /** Whether a point in the canvas's CSS pixels is on it. */
  holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.#width && y < this.#height;
  }

  /** The width and height in device pixels, neither over `limit`, and the pixel ratio. */
  pixels(limit: number, mostRatio = MOST_PIXEL_RATIO): [number, number, number] {
    const longest = Math.max(this.#width, this.#height);
    const ratio = Math.min(this.#view.devicePixelRatio, mostRatio, limit / longest);
    const scale = (length: number) => Math.max(Math.round(length * ratio), 1);
    return [scale(this.#width), scale(this.#height), Math.max(ratio, 1 / 16)];
  }
}
