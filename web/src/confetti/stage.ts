// Confetti's side on the page: its layer, and the bursts that are in the air. The engine runs in a
// worker, or on this thread where a worker is not allowed or cannot draw.
import code from "packed:confetti-worker";
import { boxOf } from "../overlay/anchor.js";
import { Layer } from "../overlay/layer.js";
import { compute } from "../page-style.js";
import { startWorker } from "../start-worker.js";
import { packedModule } from "../wasm/modules.js";
import { Engine } from "./engine.js";
import type { Order, Report } from "./messages.js";
import type { Burst } from "./options.js";

const confettiModule = packedModule("confetti.wasm", () => import("packed:confetti"));

const MOST_RATIO = 2;

export class Stage {
  readonly #life = new AbortController();
  readonly #layer = new Layer();
  readonly #flights = new Map<number, () => void>();
  #send!: (order: Order, transfer?: Transferable[]) => void;
  #settle!: (isOpen: boolean) => void;
  #flightCount = 0;

  /** None if the browser can draw none. `onClosed` is called after a lost device or a failure. */
  static async open(onClosed: () => void): Promise<Stage | undefined> {
    const module = await confettiModule();
    for (const isInWorker of [true, false]) {
      const stage = new Stage();
      if (await stage.#open(module, isInWorker).catch(() => stage.#close())) {
        stage.#life.signal.addEventListener("abort", onClosed);
        return stage;
      }
    }
    return undefined;
  }

  /** Resolves when its last piece has gone. */
  async fire({ from, ...burst }: Burst): Promise<void> {
    if (this.#life.signal.aborted) {
      return;
    }
    const id = ++this.#flightCount;
    const landed = new Promise<void>((land) => this.#flights.set(id, land));
    this.#layer.show();
    this.#sendSize();
    const colors = burst.colors.map((color) =>
      color.startsWith("#") ? color : compute(this.#layer.canvas, "color", color),
    );
    this.#send({ type: "fire", id, burst: { ...burst, colors }, box: boxOf(from) });
    await landed;
  }

  clear(): void {
    this.#send({ type: "clear" });
  }

  async #open(module: WebAssembly.Module, isInWorker: boolean): Promise<boolean> {
    const { signal } = this.#life;
    const opened = new Promise<boolean>((resolve) => (this.#settle = resolve));
    if (isInWorker) {
      // Vite and webpack find the file by this form, and give it a new name.
      const file = () => new URL("./confetti-worker.js?no-inline", import.meta.url);
      const worker = startWorker(
        { code, file, name: "confetti-worker.js", of: "confetti.js" },
        signal,
      );
      worker.onmessage = ({ data }: MessageEvent<Report>) => this.#receive(data);
      worker.onmessageerror = worker.onerror = (event: Event) => {
        event.preventDefault();
        this.#close();
      };
      signal.addEventListener("abort", () => worker.terminate());
      this.#send = (order, transfer = []) => worker.postMessage(order, transfer);
    } else {
      const engine = new Engine((report) => this.#receive(report));
      this.#send = (order) => engine.take(order);
    }
    const canvas = this.#layer.canvas.transferControlToOffscreen();
    this.#send({ type: "open", canvas, module, hasWebGpu: !!navigator.gpu }, [canvas]);
    addEventListener("resize", () => this.#flights.size > 0 && this.#sendSize(), { signal });
    return opened;
  }

  #sendSize(): void {
    const { clientWidth: width, clientHeight: height } = this.#layer.canvas;
    this.#send({ type: "size", width, height, ratio: Math.min(devicePixelRatio, MOST_RATIO) });
  }

  #receive(report: Report): void {
    if (report.type === "opened") {
      this.#settle(true);
    } else if (report.type === "landed") {
      this.#land(report.id);
    } else {
      if (report.cause) {
        console.error(`Confetti failed: ${report.cause}`);
      }
      this.#close();
    }
  }

  #land(id: number): void {
    this.#flights.get(id)?.();
    this.#flights.delete(id);
    if (this.#flights.size === 0) {
      this.#layer.hide();
    }
  }

  #close(): void {
    this.#life.abort();
    this.#settle(false);
    [...this.#flights.keys()].forEach((id) => this.#land(id));
  }
}
