// The world that all bursts share, and its frames. It asks for none while nothing is in the air.
import { boxOf } from "../overlay/anchor.js";
import { Layer } from "../overlay/layer.js";
import { compute } from "../page-style.js";
import type { ConfettiExports } from "../wasm/exports.js";
import * as C from "../wasm/generated/c.js";
import { Fields } from "../wasm/heap.js";
import { Instance } from "../wasm/instance.js";
import { packedModule } from "../wasm/modules.js";
import type { Burst } from "./options.js";
import { type Frame, openPainter, type Painter } from "./painter.js";
import { cellScale, drawSheet } from "./sheet.js";

const confettiModule = packedModule("confetti.wasm", () => import("packed:confetti"));

const MOST_RATIO = 2;
const LONGEST_STEP = 0.25; // seconds; a page that was hidden goes on from where it was
const SPARE_SHEETS = 8; // that are kept with no burst in the air
const RADIANS = Math.PI / 180;

interface Sheet {
  number: number;
  image: unknown;
  release(): void;
}

interface Flight {
  row: bigint;
  sheet: Sheet;
  land(): void;
}

const ratio = () => Math.min(devicePixelRatio, MOST_RATIO);

export class Stage {
  /** Whether it can draw. If not, the browser has neither WebGPU nor WebGL 2. */
  readonly opened: Promise<boolean>;
  readonly #life = new AbortController();
  readonly #layer = new Layer();
  readonly #instance = new Instance<ConfettiExports>();
  /** By what they show, the last used last. */
  readonly #sheets = new Map<string, Sheet>();
  #painter!: Painter;
  #flights: Flight[] = [];
  #sheetCount = 0;
  #request = 0;
  #lastTick?: number;

  /** After a loss of its device, or a failure, it is closed for good. */
  constructor(onClosed: () => void) {
    this.#life.signal.addEventListener("abort", onClosed);
    this.opened = this.#open();
  }

  get isClosed(): boolean {
    return this.#life.signal.aborted;
  }

  /** Resolves when its last piece has gone. */
  fire(burst: Burst): Promise<void> {
    const instance = this.#instance;
    const { canvas } = this.#layer;
    const size = burst.size * cellScale(burst.emoji.length > 0);
    const sheet = this.#sheetFor(burst, size * ratio());
    const { x, y, width, height } = boxOf(burst.from);
    const at = instance.c.burst();
    const floats = [
      [C.web_burst.x, x],
      [C.web_burst.y, y],
      [C.web_burst.width, 0.8 * width],
      [C.web_burst.height, 0.5 * height],
      [C.web_burst.angle, burst.angle * RADIANS],
      [C.web_burst.spread, Math.min((burst.spread / 2) * RADIANS, 3.14159)],
      [C.web_burst.speed, burst.speed],
      [C.web_burst.gravity, burst.gravity],
      [C.web_burst.wind, burst.wind],
      [C.web_burst.life, burst.duration],
      [C.web_burst.size, size],
    ] as const;
    floats.forEach(([offset, value]) => instance.heap.view.setFloat32(at + offset, value, true));
    instance.heap.putWord(at + C.web_burst.count, burst.count);
    instance.heap.putWord(at + C.web_burst.seed, burst.seed);
    instance.heap.putWord(at + C.web_burst.sheet, sheet.number);
    instance.heap.putWord(at + C.web_burst.kinds, burst.shapes.length + burst.emoji.length);
    instance.heap.putWord(at + C.web_burst.tinted, burst.shapes.length);

    this.#layer.show();
    this.#request ||= requestAnimationFrame((now) => this.#tick(now));
    const colors = burst.colors.map((color) =>
      color.startsWith("#") ? color : compute(canvas, "color", color),
    );
    const row = instance.call(instance.c.fire, colors.join());
    if (!row) {
      throw instance.lastError();
    }
    return new Promise((land) => this.#flights.push({ row, sheet, land }));
  }

  clear(): void {
    if (this.#flights.length > 0) {
      this.#instance.c.clear();
    }
  }

  async #open(): Promise<boolean> {
    try {
      const opening = openPainter(this.#layer.canvas, this.#life.signal, () => this.#close());
      const loading = confettiModule().then((module) => this.#instance.load(module));
      [this.#painter] = await Promise.all([opening, loading]);
      return true;
    } catch (error) {
      const isExpected = this.isClosed || (error as Error).name === "NotSupportedError";
      this.#close();
      if (!isExpected) {
        throw error;
      }
      return false;
    }
  }

  #close(): void {
    this.#sheets.forEach((sheet) => sheet.release());
    this.#life.abort();
    this.#flights.splice(0).forEach((flight) => flight.land());
    cancelAnimationFrame(this.#request);
    this.#layer.hide();
  }

  #sheetFor({ shapes, emoji }: Burst, pixels: number): Sheet {
    const sheets = this.#sheets;
    const key = JSON.stringify([shapes, emoji, Math.ceil(pixels)]);
    let sheet = sheets.get(key);
    if (!sheet) {
      const [image, release] = this.#painter.addImage(drawSheet(shapes, emoji, pixels));
      sheet = { number: ++this.#sheetCount, image, release };
    }
    sheets.delete(key);
    for (const [oldKey, old] of sheets) {
      if (sheets.size >= SPARE_SHEETS && !this.#flights.some((flight) => flight.sheet === old)) {
        sheets.delete(oldKey);
        old.release();
      }
    }
    sheets.set(key, sheet);
    return sheet;
  }

  #readFrame(seconds: number): Frame {
    const { heap, c } = this.#instance;
    const { clientWidth: width, clientHeight: height } = this.#layer.canvas;
    const mesh = new Fields(heap, this.#instance.need(c.frame(seconds, width, height)));
    const bytesOf = (array: number, size: number) =>
      heap.bytes.subarray(mesh.u32(array), mesh.u32(array) + size);
    const materials = new Fields(heap, mesh.u32(C.mote_vertices.materials));
    const readDraw = (draw: Fields) => {
      const material = draw.u32(C.mote_vertex_draw.material) * C.mote_vertex_material.SIZE;
      const number = materials.u32(material + C.mote_vertex_material.texture);
      return {
        image: this.#flights.find(({ sheet }) => sheet.number === number)!.sheet.image,
        first: draw.u32(C.mote_vertex_draw.first_index),
        count: draw.u32(C.mote_vertex_draw.index_count),
      };
    };
    const draws = new Fields(heap, mesh.u32(C.mote_vertices.draws));
    const vertexCount = mesh.u32(C.mote_vertices.vertex_count);
    return {
      width,
      height,
      ratio: ratio(),
      vertices: bytesOf(C.mote_vertices.vertices, vertexCount * C.mote_vertex.SIZE),
      indices: bytesOf(C.mote_vertices.indices, mesh.u32(C.mote_vertices.index_count) * 4),
      draws: draws.array(
        0,
        mesh.u32(C.mote_vertices.draw_count),
        C.mote_vertex_draw.SIZE,
        readDraw,
      ),
    };
  }

  #tick(now: number): void {
    const seconds = Math.min(Math.max(now - (this.#lastTick ?? now), 0) / 1000, LONGEST_STEP);
    this.#request = 0;
    this.#lastTick = now;
    try {
      this.#painter.paint(this.#readFrame(seconds));
    } catch (error) {
      console.error(error);
      return this.#close();
    }
    this.#flights = this.#flights.filter(
      (flight) => !this.#instance.c.isDone(flight.row) || flight.land(),
    );
    if (this.#flights.length > 0) {
      this.#request = requestAnimationFrame((now) => this.#tick(now));
    } else {
      this.#lastTick = undefined;
      this.#layer.hide();
    }
  }
}
