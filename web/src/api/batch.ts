import { finite, isList, record, refuse, whole } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Font, Sprite, TextOptions } from "./atlas.js";
import type { Core } from "./core.js";
import { GpuResource } from "./gpu-resource.js";
import { type Destination, inRenderPass, type RenderPass } from "./pass.js";
import type { QuadShader } from "./shader.js";
import type { Blend, Color, Numbers, Rect, Vec2 } from "./types.js";
import { Address } from "./writers.js";

export interface Camera2d {
  /** The point of the world in the middle of the view. */
  position: Vec2;
  zoom: number;
  rotation?: number;
}

interface Painted {
  /** Greater is nearer. Within a layer, later is nearer. */
  layer?: number;
  /** Default "alpha". */
  blend?: Blend;
}

export interface QuadOptions extends Painted {
  position?: Vec2;
  rotation?: number;
  scale?: number | Vec2;
  /** The point at `position`, about which it turns. Default the sprite's. */
  anchor?: Vec2;
  tint?: Color;
  /** Before scaling. Default that of the sprite or the region. */
  size?: Vec2;
  /** A part of the sprite, in its pixels. */
  region?: Rect;
  flipX?: boolean;
  flipY?: boolean;
  shader?: QuadShader;
  /** The members of that shader's per-sprite struct. */
  data?: Record<string, Numbers>;
}

/** How each of many copies differs from a quad. */
export interface Copies {
  /** An x and a y each, added to the quad's. */
  positions: Float32Array;
  /** Added likewise. */
  rotations?: Float32Array;
  /** Multiplying the quad's. */
  scales?: Float32Array;
  /** Red, green, blue and alpha each, multiplying likewise. */
  tints?: Float32Array;
}

export interface ShapeOptions extends Painted {
  cornerRadius?: number;
  /** Draws only this much, inwards from the edge. */
  outline?: number;
  rotation?: number;
}

export interface BatchView {
  /** With none, the world is the target's CSS pixels from its top left. */
  camera?: Camera2d;
  /** Only those from the first to the last. */
  layers?: readonly [first: number, last: number];
}

/** @internal */
export function layersOf(layers: unknown = [-(2 ** 31), 2 ** 31 - 1]): [number, number] {
  if (!isList(layers)) {
    refuse("options.layers", layers, "[first, last]");
  }
  const layer = (index: number) =>
    whole(layers[index], `options.layers[${index}]`, -(2 ** 31), 2 ** 31 - 1);
  return [layer(0), layer(1)];
}

// The words of a sprite that waits in the queue.
const enum Queued {
  Sprite = 0,
  X = 2,
  Y,
  Rotation,
  Scale,
  SIZE,
}

/**
 * Sprites, shapes and text, drawn together. The y axis goes down, and angles are radians, clockwise.
 */
export class Batch extends GpuResource {
  readonly [Symbol.toStringTag] = "Batch";
  #floats = new Float32Array();
  #words = new Uint32Array();
  #used = 0;
  #first?: Sprite;

  /** The quick way to add one sprite: these wait in a queue, and enter the module together. */
  add(sprite: Sprite, x: number, y: number, rotation = 0, scale = 1): this {
    const at = this.#used;
    if (
      at === 0 ||
      sprite?.core !== this.core ||
      !sprite.words ||
      !Number.isFinite(x + y + rotation + scale)
    ) {
      this.#check(sprite, { x, y, rotation, scale });
    }
    if (at === this.#floats.length) {
      const longer = new Uint32Array(2 * at + 256 * Queued.SIZE);
      longer.set(this.#words);
      [this.#words, this.#floats] = [longer, new Float32Array(longer.buffer)];
    }
    const words = this.#words;
    const floats = this.#floats;
    words[at + Queued.Sprite] = sprite.words[0]!;
    words[at + Queued.Sprite + 1] = sprite.words[1]!;
    floats[at + Queued.X] = x;
    floats[at + Queued.Y] = y;
    floats[at + Queued.Rotation] = rotation;
    floats[at + Queued.Scale] = scale;
    this.#used = at + Queued.SIZE;
    return this;
  }

  #check(sprite: Sprite, numbers: Record<string, number>): void {
    this.use((_, __, core) => core.idOf(sprite, "Sprite", "sprite"));
    Object.entries(numbers).forEach(([name, number]) => finite(number, name));
    this.#first = sprite;
  }

  #flush(): void {
    const used = this.#used;
    this.#used = 0;
    if (used > 0) {
      this.act((c, id, core) => {
        const queue = core.bytes(this.#words.subarray(0, used), "");
        const column = (word: Queued) => new Address(queue + 4 * word);
        const copies = {
          count: used / Queued.SIZE,
          stride: 4 * Queued.SIZE,
          sprites: column(Queued.Sprite),
          positions: column(Queued.X),
          rotations: column(Queued.Rotation),
          scales: column(Queued.Scale),
        };
        return c.mote_batch_add_copies(
          id,
          this.#quad(this.#first!, {}),
          core.pack(S.mote_copies, copies),
        );
      });
    }
  }

  /** Makes a call after what is in the queue. */
  #next(call: (c: Core["c"], id: bigint, core: Core) => C.Status): this {
    this.#flush();
    return this.act(call);
  }

  #quad(sprite: Sprite, options: QuadOptions): number {
    const { core } = this;
    const { scale, data } = record(options);
    const at = core.take(C.mote_quad.SIZE);
    core.c.mote_quad_at(at, core.idOf(sprite, "Sprite", "sprite"), 0, 0);
    const members =
      data &&
      Object.entries(record(data, "options.data")).map(([name, value]) => ({ name, value }));
    const quad = {
      ...options,
      scale: typeof scale === "number" ? [scale, scale] : scale,
      data: members,
      dataCount: members?.length,
    };
    return core.pack(S.mote_quad, quad, "options", at);
  }

  /** Adds a sprite with any options. */
  quad(sprite: Sprite, options: QuadOptions): this {
    return this.#next((c, id) => c.mote_batch_add_quad(id, this.#quad(sprite, options)));
  }

  /** The quickest way to add many. The numbers in the arrays are not checked. */
  copies(sprite: Sprite, copies: Copies, options: QuadOptions = {}): this {
    const count = record(copies, "copies").positions?.length >> 1;
    return this.#next((c, id, core) => {
      const column = (key: keyof Copies, width: number) => {
        const numbers = copies[key];
        if (numbers instanceof Float32Array && numbers.length >= count * width) {
          return new Address(core.bytes(numbers.subarray(0, count * width), key));
        }
        return numbers === undefined && key !== "positions"
          ? numbers
          : refuse(`copies.${key}`, numbers, `a Float32Array with ${width} for each copy`);
      };
      const columns = {
        ...copies,
        stride: 0,
        count,
        positions: column("positions", 2),
        rotations: column("rotations", 1),
        scales: column("scales", 1),
        tints: column("tints", 4),
      };
      return c.mote_batch_add_copies(
        id,
        this.#quad(sprite, options),
        core.pack(S.mote_copies, columns, "copies"),
      );
    });
  }

  text(font: Font, text: string, options: TextOptions = {}): this {
    return this.#next(
      (c, id, core) => (
        core.idOf(font, "Font", "font"),
        c.mote_batch_add_label(id, font.label(text, options))
      ),
    );
  }

  #shape(
    color: Color,
    options: ShapeOptions,
    make: (c: Core["c"], at: number, color: number) => void,
  ): this {
    return this.#next((c, id, core) => {
      const at = core.take(C.mote_shape.SIZE);
      make(c, at, core.pack(S.mote_color, color, "color"));
      return c.mote_batch_add_shape(id, core.pack(S.mote_shape, options, "options", at));
    });
  }

  rectangle(rect: Rect, color: Color, options: ShapeOptions = {}): this {
    return this.#shape(color, options, (c, at, fill) =>
      c.mote_shape_rectangle(at, this.core.pack(S.mote_rect, rect, "rect"), fill),
    );
  }

  circle(center: Vec2, radius: number, color: Color, options: ShapeOptions = {}): this {
    return this.#shape(color, options, (c, at, fill) =>
      c.mote_shape_circle(
        at,
        this.core.pack(S.mote_vec2, center, "center"),
        finite(radius, "radius"),
        fill,
      ),
    );
  }

  line(from: Vec2, to: Vec2, width: number, color: Color, options: ShapeOptions = {}): this {
    const { core } = this;
    return this.#shape(color, options, (c, at, fill) =>
      c.mote_shape_line(
        at,
        core.pack(S.mote_vec2, from, "from"),
        core.pack(S.mote_vec2, to, "to"),
        finite(width, "width"),
        fill,
      ),
    );
  }

  /** Draws what it holds, and keeps it. */
  draw(pass: RenderPass, options: BatchView = {}): this {
    const { camera, layers } = record(options);
    return this.#next((c, id, core) =>
      c.mote_batch_draw_layers(
        id,
        core.idOf(pass, "RenderPass", "pass"),
        camera ? core.pack(S.mote_camera_2d, camera, "options.camera") : 0,
        ...layersOf(layers),
      ),
    );
  }

  /** Draws what it holds in a pass of its own, and empties it. */
  render(target: Destination, options?: BatchView): this {
    inRenderPass(this.core, target, (pass) => this.draw(pass, options));
    return this.clear();
  }

  clear(): this {
    this.#used = 0;
    return this.act((c, id) => c.mote_batch_clear(id));
  }
}
