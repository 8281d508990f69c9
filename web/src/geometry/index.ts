// mote-scene/geometry: Delaunay triangles and contour lines, with no GPU. See docs/typescript.md.
import { finite, flatten, isList, record, refuse, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import type { GeometryCalls, MoteCalls } from "../wasm/generated/calls.js";
import { format } from "../wasm/format.js";
import { Fields, Heap } from "../wasm/heap.js";
import { packedModule } from "../wasm/modules.js";

/** In `halfedges`, for an edge of the hull. */
export const NO_EDGE: number = C.MOTE_NO_EDGE;

/** All their x and y in a row, or a pair for each. */
export type Points = ArrayLike<number> | readonly (readonly [x: number, y: number])[];

export interface Triangulation {
  /** Three indices of points for each triangle, counter-clockwise when y points up. */
  triangles: Uint32Array;
  /** Edge `e` starts at the point `triangles[e]`. This has the one that runs the other way. */
  halfedges: Uint32Array;
  /** Counter-clockwise. With no triangles, it is the distinct points along their line. */
  hull: Uint32Array;
  /** For each point, the first that is exactly equal to it: usually itself. */
  mergedInto: Uint32Array;
}

export interface Grid {
  /** Row after row. One that is not finite makes a hole. */
  values: ArrayLike<number>;
  columns: number;
  rows: number;
  /** From the first node to the last. By default, each is at its column and row. */
  area?: readonly [x: number, y: number, width: number, height: number];
}

export interface Contour {
  /** One of the levels that were given. */
  level: number;
  /** x and y in turn. Higher ground is on the left when y points up. */
  points: Float32Array;
  /** Its last point joins its first, which is not repeated. */
  closed: boolean;
}

export interface Geometry {
  /** Exact for all finite numbers. Points on one line give no triangles. */
  triangulate: (points: Points) => Triangulation;
  /** By marching squares, lowest level first. */
  contours: (grid: Grid, levels: number | ArrayLike<number>) => Contour[];
}

type Exports = GeometryCalls & MoteCalls & { memory: WebAssembly.Memory; _initialize: () => void };

const geometryModule = packedModule("geometry.wasm", () => import("packed:geometry"));

const numbersOf = (given: unknown, name: string) =>
  !isList(given)
    ? refuse(name, given, "an array of numbers")
    : Array.isArray(given)
      ? flatten(given, name)
      : (given as ArrayLike<number>);

/** Its functions share working memory, which is freed when they are collected. */
export async function loadGeometry(): Promise<Geometry> {
  const heap = new Heap();
  const env = { emscripten_notify_memory_growth() {} };
  const imports = { env, text: { format: format.bind(null, heap) } };
  const c = (await WebAssembly.instantiate(await geometryModule(), imports))
    .exports as unknown as Exports;
  heap.memory = c.memory;
  c._initialize();

  /** Throws if a call gave NULL. */
  function need(address: number): number {
    if (!address) {
      const message = heap.text(c.mote_error());
      throw c.mote_error_status() === C.Status.ErrorArgument
        ? new TypeError(message)
        : new RangeError(message);
    }
    return address;
  }

  const room = (size: number) => need(c.room(Math.min(size, 2 ** 32 - 1)));

  function triangulate(points: Points): Triangulation {
    const numbers = numbersOf(points, "points");
    if (numbers.length % 2) {
      refuse("points", points, "an x and a y for each");
    }
    const at = room(8 * numbers.length);
    new Float64Array(heap.bytes.buffer, at).set(numbers);
    const result = new Fields(heap, need(c.triangulate(at, numbers.length)));
    const words = (offset: number, count: number) =>
      new Uint32Array(heap.bytes.buffer, result.u32(offset), count).slice();
    const edges = 3 * result.u32(C.mote_triangulation.triangle_count);
    return {
      triangles: words(C.mote_triangulation.triangles, edges),
      halfedges: words(C.mote_triangulation.halfedges, edges),
      hull: words(C.mote_triangulation.hull, result.u32(C.mote_triangulation.hull_count)),
      mergedInto: words(
        C.mote_triangulation.merged_into,
        result.u32(C.mote_triangulation.point_count),
      ),
    };
  }

  function contours(grid: Grid, given: number | ArrayLike<number>): Contour[] {
    const values = numbersOf(record(grid, "grid").values, "grid.values");
    const [columns, rows] = [
      whole(grid.columns, "grid.columns", 2),
      whole(grid.rows, "grid.rows", 2),
    ];
    if (values.length !== columns * rows) {
      refuse("grid.values", grid.values, `${columns} x ${rows} numbers`);
    }
    const area = [0, 1, 2, 3].map((index) =>
      grid.area ? finite(grid.area[index], `grid.area[${index}]`) : 0,
    );
    const levels = Array.from(flatten(given, "levels"), (level) => finite(level, "levels"));
    const at = room(4 * (area.length + levels.length + values.length));
    const floats = new Float32Array(heap.bytes.buffer, at);
    floats.set([...area, ...levels]);
    floats.set(values, area.length + levels.length);
    const map = new Fields(heap, need(c.trace(columns, rows, at, levels.length)));
    const lines = new Fields(heap, map.u32(C.mote_contour_map.lines));
    return lines.array(
      0,
      map.u32(C.mote_contour_map.line_count),
      C.mote_contour_line.SIZE,
      (line) => {
        const first =
          map.u32(C.mote_contour_map.points) +
          line.u32(C.mote_contour_line.first) * C.mote_vec2.SIZE;
        return {
          level: levels[line.u32(C.mote_contour_line.level)]!,
          points: new Float32Array(
            heap.bytes.buffer,
            first,
            2 * line.u32(C.mote_contour_line.count),
          ).slice(),
          closed: line.u8(C.mote_contour_line.closed) > 0,
        };
      },
    );
  }

  return { triangulate, contours };
}
