import { finite, record, refuse, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import { leaveToOwner } from "./resource.js";
import { Texture } from "./texture.js";
import type { Format, Named } from "./types.js";

interface Attachments extends Named {
  /** Adds a depth buffer. */
  depth?: boolean;
  /** Adds one of this format. */
  depthFormat?: Format;
  /** 4 for multisampling. */
  samples?: 1 | 4;
}

export interface TargetOptions extends Attachments {
  /** In device pixels. While either is 0, passes that draw to it are skipped. */
  width?: number;
  height?: number;
  /** Default "rgba8unorm". A depth format makes a target with no colour. */
  format?: Format;
  /** Device pixels in a CSS pixel, by which sprites and scenes scale. */
  pixelRatio?: number;
  storage?: boolean;
  /** Or draw into this texture, which gives the size and the format. */
  texture?: Texture;
  layer?: number;
  level?: number;
  /** Where a multisampled `texture` is resolved to. */
  resolve?: Texture;
}

export interface CanvasOptions extends Attachments {
  /** Lets the page show through. */
  transparent?: boolean;
  /** Default true: it follows the size that CSS gives it. Otherwise call `resize`. */
  autoResize?: boolean;
  /** Default 2. */
  maxPixelRatio?: number;
}

/** In CSS pixels from the top left. */
export interface Pointer {
  x: number;
  y: number;
  inside: boolean;
  down: boolean;
}

/** What a render pass draws into. */
export class Target extends GpuResource {
  readonly [Symbol.toStringTag] = "Target";
  /** Where the pointer is, if this is a canvas in the page. */
  readonly pointer: Pointer = { x: 0, y: 0, inside: false, down: false };

  #info() {
    return this.use((c, id, core) => core.view(c.mote_target_get_info(id)));
  }

  /** In device pixels. */
  get width(): number {
    return this.#info().u32(C.mote_target_info.width);
  }

  get height(): number {
    return this.#info().u32(C.mote_target_info.height);
  }

  get pixelRatio(): number {
    return this.#info().f32(C.mote_target_info.pixel_ratio);
  }

  /** Its colour, to sample or to read. It stays valid through a resize. A canvas has none. */
  get texture(): Texture {
    return this.use((c, id, core) => new Texture(core, c.mote_target_texture(id), leaveToOwner));
  }

  get depthTexture(): Texture {
    return this.use(
      (c, id, core) => new Texture(core, c.mote_target_depth_texture(id), leaveToOwner),
    );
  }

  /** In device pixels. A new size discards the contents. */
  resize(width: number, height: number, pixelRatio = this.pixelRatio): this {
    return this.act(
      (c, id) =>
        c.mote_target_resize(id, whole(width, "width"), whole(height, "height")) ||
        c.mote_target_set_pixel_ratio(id, finite(pixelRatio, "pixelRatio")),
    );
  }
}

/** @internal */
export function makeTarget(core: Device, options: TargetOptions): Target {
  return core.run(
    (c) => new Target(core, c.mote_target_create(core.gpu, core.pack(S.mote_target_desc, options))),
  );
}

function followPointer(canvas: HTMLCanvasElement, pointer: Pointer, signal: AbortSignal): void {
  const follow = ({ type, offsetX: x, offsetY: y, buttons }: PointerEvent) => {
    const inside = type !== "pointerleave";
    Object.assign(pointer, { x, y, inside, down: inside && (buttons & 1) > 0 });
  };
  for (const type of ["pointermove", "pointerdown", "pointerup", "pointerleave"] as const) {
    canvas.addEventListener(type, follow, { signal });
  }
}

function followSize(
  canvas: HTMLCanvasElement,
  target: Target,
  mostRatio: number,
  signal: AbortSignal,
): void {
  const { core } = target;
  // Or a canvas with no size in CSS would grow with its own pixels.
  canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  canvas.style.contain = "size";
  let [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const observer = new ResizeObserver(
    (entries) => ({ width, height } = entries.at(-1)!.contentRect),
  );
  const fit = () => {
    const limit = core.table.device.limits.maxTextureDimension2D / Math.max(width, height);
    const ratio = Math.max(Math.min(devicePixelRatio, mostRatio, limit), 1 / 16);
    target.resize(Math.round(width * ratio), Math.round(height * ratio), ratio);
  };
  fit();
  observer.observe(canvas);
  core.beforeFrame.add(fit);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    core.beforeFrame.delete(fit);
  });
}

/** @internal */
export function makeCanvas(
  core: Device,
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options: CanvasOptions,
): Target {
  if (typeof canvas?.getContext !== "function") {
    refuse("canvas", canvas, "a canvas");
  }
  const { transparent, autoResize = true, maxPixelRatio = 2, ...rest } = record(options);
  finite(maxPixelRatio, "options.maxPixelRatio");
  const life = new AbortController();
  const target = core.run((c) => {
    core.table.canvas = canvas as HTMLCanvasElement;
    const id = c.mote_target_create_surface(
      core.gpu,
      core.pack(S.mote_surface_desc, { platform: "canvas", transparent }),
      core.pack(S.mote_target_desc, {
        name: "canvas",
        ...rest,
        width: canvas.width,
        height: canvas.height,
      }),
    );
    return new Target(core, id, () => (life.abort(), c.mote_destroy(id)));
  });
  core.life.signal.addEventListener("abort", () => life.abort(), life);
  if ("style" in canvas) {
    followPointer(canvas, target.pointer, life.signal);
    if (autoResize) {
      followSize(canvas, target, maxPixelRatio, life.signal);
    }
  }
  return target;
}
