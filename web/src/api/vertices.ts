import * as C from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import type { Camera } from "./camera.js";
import type { Core } from "./core.js";

export interface VerticesOptions {
  camera?: Camera;
  /** Of the viewport, in pixels. */
  width: number;
  height: number;
  /** Draws them this many seconds on. */
  timeOffset?: number;
  /** Gives colours as linear light. */
  linearLight?: boolean;
  layers?: readonly [first: number, last: number];
}

/**
 * Triangles for any other renderer. Draw them in order. Multiply the texel by the colour, and blend
 * with ONE and ONE_MINUS_SRC_ALPHA. The arrays are views, which last until the next call of Mote's.
 */
export interface Vertices {
  /** Nine numbers each: x, y, z; u, v; and premultiplied red, green, blue, alpha. */
  vertices: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  draws: {
    firstIndex: number;
    indexCount: number;
    /** A URL. With none, it is the world's `dotImage()`. */
    image?: string;
  }[];
}

/** @internal From a `mote_vertices`. */
export function verticesOf(core: Core, all: Fields): Vertices {
  const { buffer } = core.heap.bytes;
  const items = (offset: C.mote_vertices) => all.inner(all.u32(offset) - all.at);
  const floats = (all.u32(C.mote_vertices.vertex_count) * C.mote_vertex.SIZE) / 4;
  return {
    vertices: new Float32Array(buffer, all.u32(C.mote_vertices.vertices), floats),
    indices: new Uint32Array(
      buffer,
      all.u32(C.mote_vertices.indices),
      all.u32(C.mote_vertices.index_count),
    ),
    draws: items(C.mote_vertices.draws).array(
      0,
      all.u32(C.mote_vertices.draw_count),
      C.mote_vertex_draw.SIZE,
      (draw) => {
        const material = items(C.mote_vertices.materials).inner(
          draw.u32(C.mote_vertex_draw.material) * C.mote_vertex_material.SIZE,
        );
        return {
          firstIndex: draw.u32(C.mote_vertex_draw.first_index),
          indexCount: draw.u32(C.mote_vertex_draw.index_count),
          image: core.files.locate(material.text(C.mote_vertex_material.path)) || undefined,
        };
      },
    ),
  };
}
