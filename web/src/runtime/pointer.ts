// Listens on the window, passively, so that the page in front of the canvas keeps all its input.
export type PointerSink = (x: number, y: number, inside: boolean, down: boolean) => unknown;

export class Pointer {
  readonly #canvas: HTMLCanvasElement;
  readonly #sink: PointerSink;
  #last?: { x: number; y: number; isPresent: boolean };
  #isDown = false;

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, sink: PointerSink) {
    this.#canvas = canvas;
    this.#sink = sink;
    const types = [
      "pointermove",
      "pointerdown",
      "pointerup",
      "pointercancel",
      "pointerout",
    ] as const;
    for (const type of types) {
      addEventListener(type, (event) => this.#follow(event), {
        signal,
        capture: true,
        passive: true,
      });
    }
  }

  #follow({ type, isPrimary, clientX, clientY, buttons, relatedTarget }: PointerEvent): void {
    if (!isPrimary) {
      return;
    }
    const hasLeft = type === "pointercancel" || (type === "pointerout" && !relatedTarget);
    const isDown = !hasLeft && (buttons & 1) > 0;
    this.#last = { x: clientX, y: clientY, isPresent: !hasLeft };
    // A whole click can fall between two frames.
    if (isDown !== this.#isDown) {
      this.#isDown = isDown;
      this.report();
    }
  }

  /** For each frame, since the canvas may have moved under a still pointer. */
  report(): void {
    if (this.#last) {
      const { left, top, width, height } = this.#canvas.getBoundingClientRect();
      const x = this.#last.x - left;
      const y = this.#last.y - top;
      const inside = this.#last.isPresent && x >= 0 && y >= 0 && x < width && y < height;
      this.#sink(x, y, inside, inside && this.#isDown);
    }
  }
}
