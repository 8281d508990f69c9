// The world that all bursts share, and its frames. It asks for none while nothing is in the air.
import type { ConfettiExports } from "../wasm/exports.js";
import * as C from "../wasm/generated/c.js";
import { Fields } from "../wasm/heap.js";
import { Instance } from "../wasm/instance.js";
import type { Order, Report } from "./messages.js";
import { type Frame, openPainter, type Painter } from "./painter.js";
import { cellScale, drawSheet } from "./sheet.js";

const LONGEST_STEP = 0.25; // seconds; a page that was hidden goes on from where it was
const SPARE_SHEETS = 8; // that are kept with no burst in the air
const RADIANS = Math.PI / 180;

type OrderOf<Type> = Extract<Order, { type: Type }>;

interface Sheet {
  number: number;
  image: unknown;
  release(): void;
}

interface Flight {
  row: bigint;
  sheet: Sheet;
  id: number;
}

export class Engine {
  readonly #report: (report: Report) => void;
  readonly #life = new AbortController();
  readonly #instance = new Instance<ConfettiExports>();
  /** By what they show, the last used last. */
  readonly #sheets = new Map<string, Sheet>();
  #painter!: Painter;
  #size = { width: 0, height: 0, ratio: 1 };
  #flights: Flight[] = [];
  #sheetCount = 0;
  #request = 0;
  #lastTick?: number;

  constructor(report: (report: Report) => void) {
    this.#report = report;
  }

  take(order: Order): void {
    this.#guard(() => {
      if (order.type === "open") {
        this.#open(order).catch((error: Error) => this.#close(error));
      } else if (order.type === "size") {
        this.#size = order;
      } else if (order.type === "fire") {
        this.#fire(order);
      } else if (this.#flights.length > 0) {
        this.#instance.c.clear();
      }
    });
  }

  #guard(work: () => void): void {
    try {
      if (!this.#life.signal.aborted) {
        work();
      }
    } catch (error) {
      this.#close(error as Error);
    }
  }

  #fire({ id, burst, box: { x, y, width, height } }: OrderOf<"fire">): void {
    const instance = this.#instance;
    const size = burst.size * cellScale(burst.emoji.length > 0);
    const sheet = this.#sheetFor(burst, size * this.#size.ratio);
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

    const row = instance.call(instance.c.fire, burst.colors.join());
    if (!row) {
      throw instance.lastError();
    }
    this.#flights.push({ row, sheet, id });
    this.#wake();
  }

  async #open({ canvas, module, hasWebGpu }: OrderOf<"open">): Promise<void> {
    const opening = openPainter(canvas, hasWebGpu, this.#life.signal, () => this.#close());
    [this.#painter] = await Promise.all([opening, this.#instance.load(module)]);
    this.#report({ type: "opened" });
  }

  #close(error?: Error): void {
    if (!this.#life.signal.aborted) {
      this.#sheets.forEach((sheet) => sheet.release());
      this.#life.abort();
      this.#report({
        type: "closed",
        cause: error?.name === "NotSupportedError" ? "" : error?.message,
      });
    }
  }

  #wake(): void {
    this.#request ||= requestAnimationFrame((now) => this.#guard(() => this.#tick(now)));
  }

  #sheetFor({ shapes, emoji }: OrderOf<"fire">["burst"], pixels: number): Sheet {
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
    const { width, height } = this.#size;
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
      ...this.#size,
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
    this.#painter.paint(this.#readFrame(seconds));
    const landed = this.#flights.filter(({ row }) => this.#instance.c.isDone(row));
    this.#flights = this.#flights.filter((flight) => !landed.includes(flight));
    landed.forEach(({ id }) => this.#report({ type: "landed", id }));
    if (this.#flights.length > 0) {
      this.#wake();
    } else {
      this.#lastTick = undefined;
    }
  }
}
