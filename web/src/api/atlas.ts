import { onCanvas } from "../library/copier.js";
import { record, refuse } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import { Batch } from "./batch.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import { type ImageSource, loadImage, sizeOf, untainted } from "./images.js";
import { leaveToOwner } from "./resource.js";
import { Texture } from "./texture.js";
import type { Blend, Color, Filter, Named, Vec2 } from "./types.js";
import { Address } from "./writers.js";

export interface AtlasOptions extends Named {
  /** Texels along each side of a page. Default 2048. */
  pageSize?: number;
  /** How many pages it may grow to. Default 16. */
  maxLayers?: number;
  filter?: Filter;
  /** Edge texels repeated around each image. Default 1. */
  padding?: number;
}

export interface SpriteOptions {
  image: string | URL | ImageSource;
  /** Where it lies in a sheet, in texels. */
  frame?: { x: number; y: number; width: number; height: number; rotated?: boolean };
  /** Texels in a CSS pixel: 2 for art at double size. */
  scale?: number;
  /** The point by which it is placed: [0, 0] is the top left. Default the middle. */
  anchor?: Vec2;
}

export interface FontOptions extends Named {
  /** Texels in an em, from 16 to 256. Default 64. */
  resolution?: number;
}

export interface TextOptions {
  position?: Vec2;
  /** Of an em. Default 16. */
  size?: number;
  /** Default white. */
  color?: Color;
  /** The point of the whole block that is at `position`. Default [0, 0], its top left. */
  anchor?: Vec2;
  rotation?: number;
  align?: "left" | "center" | "right";
  /** Times the font's own. */
  lineSpacing?: number;
  /** In ems. */
  letterSpacing?: number;
  /** These take effect by `wrap`, which breaks lines, and `shrink`, which lowers the size. */
  maxWidth?: number;
  maxHeight?: number;
  wrap?: boolean;
  shrink?: boolean;
  layer?: number;
  blend?: Blend;
}

/** An image in an atlas, which owns it. */
export class Sprite extends GpuResource {
  readonly [Symbol.toStringTag] = "Sprite";
  /** @internal Its handle's two words, which are quicker to write than a bigint. */
  readonly words = new Uint32Array(BigUint64Array.of(this.id).buffer);

  #size(axis: C.mote_vec2): number {
    return this.use((c, id, core) =>
      core.view(c.mote_sprite_get_info(id)).f32(C.mote_sprite_info.size + axis),
    );
  }

  /** In CSS pixels. */
  get width(): number {
    return this.#size(C.mote_vec2.x);
  }

  get height(): number {
    return this.#size(C.mote_vec2.y);
  }
}

/** Its glyphs are distance fields in an atlas, so they are sharp at any size. */
export class Font extends GpuResource {
  readonly [Symbol.toStringTag] = "Font";

  /** @internal */
  label(text: string, options: TextOptions): number {
    const { core } = this;
    const at = core.take(C.mote_label.SIZE);
    core.c.mote_label_at(at, this.id, core.text(text, "text"), 0, 0, 16);
    return core.pack(S.mote_label, options, "options", at);
  }

  /** The block's size, that of an em after any shrinking, and the number of lines. */
  measure(
    text: string,
    options: TextOptions = {},
  ): { width: number; height: number; size: number; lines: number } {
    return this.use((c, _, core) => {
      const metrics = core.out(C.mote_label_metrics.SIZE, (at) =>
        core.check(c.mote_label_measure(this.label(text, options), at)),
      );
      return {
        width: metrics.f32(C.mote_label_metrics.width),
        height: metrics.f32(C.mote_label_metrics.height),
        size: metrics.f32(C.mote_label_metrics.size),
        lines: metrics.u32(C.mote_label_metrics.lines),
      };
    });
  }
}

type Picture = SpriteOptions["image"];

/** Packs images and glyphs into one texture, so that a batch of them is one draw. */
export class Atlas extends GpuResource {
  readonly [Symbol.toStringTag] = "Atlas";
  readonly #bundles = new WeakMap<object, string>();
  #count = 0;

  /** Its pages, as a premultiplied 2D array. */
  get texture(): Texture {
    return this.use((c, id, core) => new Texture(core, c.mote_atlas_texture(id), leaveToOwner));
  }

  /** Gives a sprite for each name. `crop` leaves transparent borders out of the texture. */
  async add<Name extends string>(
    images: Record<Name, Picture | SpriteOptions>,
    options: { crop?: boolean } = {},
  ): Promise<Record<Name, Sprite>> {
    const entries = Object.entries<Picture | SpriteOptions>(record(images, "images")).map(
      ([name, given]) => ({
        name,
        ...((given as SpriteOptions | null)?.image
          ? (given as SpriteOptions)
          : { image: given as Picture }),
      }),
    );
    // The frames of a sheet share its download and its pixels.
    const names = new Map(entries.map(({ image, name }) => [image, `images.${name}`]));
    const loaded = await Promise.all(
      [...names].map(async ([image, name]) => [image, await loadImage(image, name)] as const),
    );
    return this.use((c, id, core) => {
      const pixels = new Map(
        loaded.map(([image, source]) => {
          const [width, height] = sizeOf(source, "");
          const { data } = untainted(names.get(image)!, () =>
            onCanvas(source, [width, height]).getImageData(0, 0, width, height),
          );
          return [image, { width, height, pixels: new Address(core.bytes(data, "")) }];
        }),
      );
      const list = entries.map((entry) => ({
        ...entry,
        image: pixels.get(entry.image),
        hasAnchor: "anchor" in entry,
      }));
      const name = `images ${++this.#count}`;
      const desc = {
        ...record(options),
        name,
        images: new Address(core.list(S.mote_bundle_image, list, "images")),
        imageCount: list.length,
      };
      core.check(c.mote_atlas_add(id, core.pack(S.mote_bundle_desc, desc)));
      const sprites = Object.fromEntries(
        entries.map(({ name }) => [
          name,
          new Sprite(core, c.mote_atlas_find(id, core.text(name, "")), leaveToOwner),
        ]),
      );
      this.#bundles.set(sprites, name);
      return sprites as Record<Name, Sprite>;
    });
  }

  /** Frees all that one `add` gave. No batch may hold any of them. */
  remove(sprites: Record<string, Sprite>): this {
    const name =
      this.#bundles.get(sprites) ?? refuse("sprites", sprites, "what this atlas's add() gave");
    return this.act((c, id, core) => c.mote_atlas_remove(id, core.text(name, "")));
  }

  /** From a font file's URL; or with none, a sans-serif of the system's. */
  async font(url?: string | URL, options: FontOptions = {}): Promise<Font> {
    const { core } = this;
    const path = url === undefined ? url : core.files.nameOf(url instanceof URL ? url.href : url);
    return core.patiently(() =>
      this.use(
        (c, id) =>
          new Font(
            core,
            c.mote_font_create(id, core.pack(S.mote_font_desc, { ...record(options), path })),
          ),
      ),
    );
  }

  batch(options: Named = {}): Batch {
    return this.use(
      (c, id, core) =>
        new Batch(core, c.mote_batch_create(id, core.pack(S.mote_batch_desc, options))),
    );
  }
}

/** @internal */
export function makeAtlas(core: Device, options: AtlasOptions): Atlas {
  return core.run((c) => {
    const desc = core.pack(S.mote_atlas_desc, options);
    core.heap.putWord(desc + C.mote_atlas_desc.files, c.files());
    return new Atlas(core, c.mote_atlas_create(core.gpu, desc));
  });
}
