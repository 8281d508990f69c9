// Follows the canvas's size, and whether anyone can see it.
const MOST_PIXEL_RATIO = 2;

export interface ViewportListener {
  /** Called before the browser paints the new size. */
  resized(): void;
  visibilityChanged(): void;
}

export class Viewport {
  #width = 0;
  #height = 0;
  #isInView = false;

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, listener: ViewportListener) {
    const sizes = new ResizeObserver((entries) => {
      ({ width: this.#width, height: this.#height } = entries.at(-1)!.contentRect);
      listener.resized();
    });
    const intersections = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)!.isIntersecting;
      listener.visibilityChanged();
    });
    for (const observer of [sizes, intersections]) {
      observer.observe(canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", () => listener.visibilityChanged(), { signal });

    const watchRatio = () => {
      const changed = () => {
        watchRatio();
        listener.resized();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
        signal,
        once: true,
      });
    };
    watchRatio();
  }

  get isVisible(): boolean {
    return this.#isInView && !document.hidden && this.#width > 0 && this.#height > 0;
  }

  /** The width and height in device pixels, neither over `limit`, and the pixel ratio. */
  pixels(limit: number): [number, number, number] {
    const longest = Math.max(this.#width, this.#height);
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, limit / longest);
    const scale = (length: number) => Math.max(Math.round(length * ratio), 1);
    return [scale(this.#width), scale(this.#height), Math.max(ratio, 1 / 16)];
  }
}
