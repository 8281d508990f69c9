import { record } from "../wasm/arguments.js";
import * as S from "../wasm/generated/structs.js";
import type { Buffer } from "./buffer.js";
import type { Core } from "./core.js";
import { callNow, type Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import type { Mesh } from "./mesh.js";
import { leaveToOwner } from "./resource.js";
import type { Shader } from "./shader.js";
import { Target } from "./target.js";
import type { Texture } from "./texture.js";
import type { Blend, BlendRule, Color, Compare, Named, Rect, Topology } from "./types.js";

export interface PassOptions extends Named {
  target: Target;
  /** For @location(1) and on. */
  moreTargets?: readonly Target[];
  /** Default transparent. */
  clear?: Color;
  /** Keeps the colours, in place of clearing them. */
  keep?: boolean;
  /** A depth buffer in place of the target's. */
  depth?: Texture;
  /** Keeps the depth, in place of clearing it. */
  keepDepth?: boolean;
  /** Keeps it and never writes it, so that shaders may sample it too. */
  readOnlyDepth?: boolean;
  /** The greater depth is the nearer. */
  reverseDepth?: boolean;
  /** In device pixels. */
  viewport?: Rect;
  scissor?: Rect;
}

/** A target alone is cleared to transparent. */
export type Destination = Target | PassOptions;

export interface DrawOptions {
  /** With none, it draws three vertices. */
  mesh?: Mesh;
  /** By default, the whole mesh. With indices, `vertices` counts those. */
  range?: { vertices: number; instances?: number; firstVertex?: number; firstInstance?: number };
  /** With no mesh. */
  topology?: Topology;
  /** Default "replace". */
  blend?: Blend | { color: BlendRule; alpha: BlendRule };
  /** Front faces wind counter-clockwise. */
  cull?: "none" | "front" | "back";
  depthTest?: Compare;
  noDepthWrite?: boolean;
  /** Needed only where a stage has several. */
  vertexEntry?: string;
  fragmentEntry?: string;
  /** Takes the range from the GPU, as WebGPU's drawIndirect does. */
  indirect?: Buffer;
  indirectOffset?: number;
}

/** Give one of `items`, `grid`, `workgroups` and `indirect`. */
export interface DispatchOptions {
  /** Needed only where there are several. */
  entry?: string;
  /** At least this many invocations. The library's compute/item_index gives each its number. */
  items?: number;
  /** At least this many along each axis. */
  grid?: readonly number[];
  workgroups?: readonly number[];
  indirect?: Buffer;
  indirectOffset?: number;
}

/** Counts and places are in u32. */
export interface SortOptions {
  keys: Buffer;
  values: Buffer;
  count: number;
  /** Its word at `countAt` says how many pairs there are, up to `count`. */
  countBuffer?: Buffer;
  countAt?: number;
  /** Only this many of a key's lowest bits are compared. */
  keyBits?: number;
  /** Each value is the index of its key, and only the values move. */
  indexed?: boolean;
}

export interface ScanOptions {
  from: Buffer;
  to: Buffer;
  fromFirst?: number;
  toFirst?: number;
  count: number;
  /** Sums how many bits are set in each word. */
  countBits?: boolean;
}

export interface CompactOptions {
  /** An item is kept unless its word here is 0. */
  flags: Buffer;
  /** By default, the items' indices. */
  items?: Buffer;
  to: Buffer;
  count: number;
  /** Its word at `countAt` is set to how many were kept. */
  countBuffer: Buffer;
  countAt?: number;
  /** Also sets the next three words, for an indirect dispatch over the kept items. */
  workgroupSize?: number;
}

/** @internal */
export const passOf = (where: Destination): PassOptions =>
  where instanceof Target ? { target: where } : record(where, "target");

/** @internal */
export function packPass(core: Core, where: Destination): number {
  const options = passOf(where);
  core.idOf(options.target, "Target", "target");
  return core.pack(S.mote_render_pass_desc, options);
}

/** @internal */
export function packDraw(core: Core, options: DrawOptions): number {
  const { blend, range } = record(options);
  return core.pack(S.mote_draw_desc, {
    ...options,
    range: range && { instances: 1, ...record(range, "options.range") },
    ...(typeof blend === "object" && {
      blend: "custom",
      colorBlend: blend.color,
      alphaBlend: blend.alpha,
    }),
  });
}

/** It ends when the function that it was given to returns. */
export class RenderPass extends GpuResource {
  readonly [Symbol.toStringTag] = "RenderPass";

  /** The draw keeps the values that the shader has now. */
  draw(shader: Shader, options: DrawOptions = {}): this {
    return this.act((c, id, core) =>
      c.mote_draw(id, core.idOf(shader, "Shader", "shader"), packDraw(core, options)),
    );
  }

  /** For the draws that follow, in device pixels. */
  setViewport(viewport: Rect): this {
    return this.act((c, id, core) =>
      c.mote_render_pass_set_viewport(id, core.pack(S.mote_rect, viewport, "viewport")),
    );
  }

  setScissor(scissor: Rect): this {
    return this.act((c, id, core) =>
      c.mote_render_pass_set_scissor(id, core.pack(S.mote_rect, scissor, "scissor")),
    );
  }
}

/** Each step in it sees what those before it wrote. It ends as a render pass does. */
export class ComputePass extends GpuResource {
  readonly [Symbol.toStringTag] = "ComputePass";

  dispatch(shader: Shader, options: DispatchOptions): this {
    return this.act((c, id, core) =>
      c.mote_dispatch(
        id,
        core.idOf(shader, "Shader", "shader"),
        core.pack(S.mote_dispatch_desc, options),
      ),
    );
  }

  #scanner(): bigint {
    const { core } = this;
    return (core.scanner ??= core.made(core.c.mote_scanner_create(core.gpu)));
  }

  /** Sorts pairs of u32 by ascending key, in their own buffers. Equal keys keep their order. */
  sort(options: SortOptions): this {
    const { core } = this;
    return this.act((c, id) =>
      c.mote_sort(
        (core.sorter ??= core.made(c.mote_sorter_create(core.gpu))),
        id,
        core.pack(S.mote_sort_desc, options),
      ),
    );
  }

  /** Writes for each u32 the sum of those before it, and then the total. */
  scan(options: ScanOptions): this {
    return this.act((c, id, core) =>
      c.mote_scan(this.#scanner(), id, core.pack(S.mote_scan_desc, options)),
    );
  }

  /** Writes the flagged items at the start of `to`, in order. */
  compact(options: CompactOptions): this {
    return this.act((c, id, core) =>
      c.mote_compact(this.#scanner(), id, core.pack(S.mote_compact_desc, options)),
    );
  }
}

/** @internal */
export function inRenderPass(
  core: Device,
  where: Destination,
  use: (pass: RenderPass) => void,
): void {
  core.frame((c) => {
    const pass = new RenderPass(
      core,
      c.mote_render_pass_begin(core.gpu, packPass(core, where)),
      leaveToOwner,
    );
    core.closing(
      () => callNow(use, pass),
      () => c.mote_render_pass_end(pass.id),
    );
  });
}

/** @internal */
export function inComputePass(core: Device, use: (pass: ComputePass) => void): void {
  core.frame((c) => {
    const pass = new ComputePass(core, c.mote_compute_pass_begin(core.gpu, 0), leaveToOwner);
    core.closing(
      () => callNow(use, pass),
      () => c.mote_compute_pass_end(pass.id),
    );
  });
}
