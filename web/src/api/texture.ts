import { copyToTexture } from "../library/copier.js";
import { record, refuse, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import { type ImageSource, loadImage, sizeOf, untainted } from "./images.js";
import type { Bytes, Dimension, Filter, Format, Named, Wrap } from "./types.js";

export interface ImageOptions extends Named {
  /** Default "rgba8unorm". */
  format?: Format;
  /** Mip levels, which are made from the first. Default 1. */
  levels?: number | "all";
  /** Whether shaders may bind it as a storage texture. */
  storage?: boolean;
  /** These two are for the sampler that is named after it, as `sky_sampler` is after `sky`. */
  filter?: Filter;
  wrap?: Wrap;
}

export interface TextureOptions extends ImageOptions {
  width: number;
  height: number;
  /** Or the depth of a 3D texture. */
  layers?: number;
  dimension?: Dimension;
  /** Tightly packed: rows from the top, then layers. By default they are zeros. */
  pixels?: Bytes;
}

/** A box of texels in one mip level. */
export interface Region {
  x?: number;
  y?: number;
  width: number;
  height: number;
  layer?: number;
  layers?: number;
  level?: number;
}

/** A view cannot be asked what it shows. */
export interface ViewToBorrow {
  view: GPUTextureView;
  width: number;
  height: number;
  format: Format;
  sampleCount?: number;
}

export class Texture extends GpuResource {
  readonly [Symbol.toStringTag] = "Texture";

  #info(offset: C.mote_texture_info): number {
    return this.use((c, id, core) => core.view(c.mote_texture_get_info(id)).u32(offset));
  }

  get width(): number {
    return this.#info(C.mote_texture_info.width);
  }

  get height(): number {
    return this.#info(C.mote_texture_info.height);
  }

  get layers(): number {
    return this.#info(C.mote_texture_info.layers);
  }

  get format(): Format {
    return C.FORMAT_IN_WEBGPU[this.#info(C.mote_texture_info.format)]!;
  }

  /** WebGPU's own object. A target's texture gets another when it is resized. */
  get gpuTexture(): GPUTexture {
    return this.use((c, id) => this.core.table.get(c.textureObject(id)));
  }

  #region(region: Partial<Region> | undefined, name = "region"): number {
    return region === undefined ? 0 : this.core.pack(S.mote_region, region, name);
  }

  /** Replaces a region, or all of the first level. */
  write(pixels: Bytes, region?: Region): this {
    return this.act((c, id, core) =>
      c.mote_texture_write(
        id,
        this.#region(region),
        core.bytes(pixels, "pixels"),
        pixels.byteLength,
      ),
    );
  }

  /**
   * Copies what an image, a canvas or a video shows now, on the GPU, with its alpha premultiplied.
   * What lies past the texture's edges is left out. All draws of the open frame see the new picture.
   */
  copyImage(source: ImageSource, corner: Pick<Region, "x" | "y" | "layer"> = {}): this {
    const { x = 0, y = 0, layer = 0 } = record(corner, "corner");
    const { gpuTexture: texture } = this;
    const origin = [
      whole(x, "corner.x", 0, texture.width),
      whole(y, "corner.y", 0, texture.height),
      whole(layer, "corner.layer", 0, this.layers - 1),
    ];
    const [width, height] = sizeOf(source, "source");
    const size = [Math.min(width, texture.width - x), Math.min(height, texture.height - y)];
    const { table } = this.core;
    if (width * height > 0) {
      table.watch("picture", "validation", () =>
        untainted("source", () => copyToTexture(table.device, source, { texture, origin }, size)),
      );
    }
    return this.makeMipmaps();
  }

  /** Copies from a texture of the same format: to `corner`, or to the same place. */
  copyFrom(
    source: Texture,
    region?: Region,
    corner?: Pick<Region, "x" | "y" | "layer" | "level">,
  ): this {
    return this.act((c, id, core) =>
      c.mote_texture_copy(
        id,
        this.#region(corner, "corner"),
        core.idOf(source, "Texture", "source"),
        this.#region(region),
      ),
    );
  }

  /** Makes every level again from the first. Not inside a pass. */
  makeMipmaps(): this {
    return this.act((c, id) => c.mote_texture_make_mipmaps(id));
  }

  /** Its texels, tightly packed, after all that has been recorded so far. */
  async read(region?: Region): Promise<ArrayBuffer> {
    return this.use((c, id, core) => {
      const readback = c.mote_texture_read(id, this.#region(region));
      const { width, height, layers } = region ?? this;
      const format = core.view(c.mote_format_describe(this.#info(C.mote_texture_info.format)));
      return this.core.read(
        readback,
        width * height * (layers || 1) * format.u8(C.mote_format_info.bytes),
      );
    });
  }
}

/** @internal */
export function makeTexture(core: Device, options: TextureOptions): Texture {
  const { levels, pixels } = record(options);
  const desc = {
    ...options,
    levels: levels === "all" ? C.MOTE_ALL_LEVELS : levels,
    pixelsSize: pixels?.byteLength,
  };
  return core.run(
    (c) => new Texture(core, c.mote_texture_create(core.gpu, core.pack(S.mote_texture_desc, desc))),
  );
}

/** @internal */
export async function loadTexture(
  core: Device,
  given: string | URL | ImageSource,
  options: ImageOptions,
): Promise<Texture> {
  const source = await loadImage(given, "source");
  const [width, height] = sizeOf(source, "source");
  const texture = makeTexture(core, { ...record(options), width, height });
  return texture.orDispose(() => texture.copyImage(source));
}

function standInFor(given: ViewToBorrow): Partial<GPUTexture> {
  const { view, width, height, format, sampleCount = 1 } = record(given, "source");
  if (!(view instanceof GPUTextureView)) {
    refuse("source", given, "a GPUTexture, a GPUBuffer, or a view with its size and format");
  }
  const usage = C.MT_TEXTURE_ATTACHMENT | C.MT_TEXTURE_SAMPLED;
  return { width, height, format, sampleCount, usage, createView: () => view };
}

/** @internal */
export function borrowTexture(core: Device, given: GPUTexture | ViewToBorrow): Texture {
  const lent = given instanceof GPUTexture ? given : standInFor(given);
  const {
    width,
    height,
    format,
    depthOrArrayLayers: layers = 1,
    mipLevelCount: levels = 1,
    dimension = "2d",
  } = lent;
  const desc = {
    name: lent.label || "borrowed",
    width,
    height,
    format: format ?? "",
    layers,
    levels,
    dimension: dimension === "2d" && layers > 1 ? "2d-array" : dimension,
  };
  return core.run((c) => {
    const at = core.pack(S.mote_texture_desc, desc, "source");
    const samples = whole(lent.sampleCount, "source.sampleCount", 1, 4);
    return new Texture(
      core,
      core.lend(lent, () => c.borrowTexture(core.gpu, at, samples, lent.usage!)),
    );
  });
}
