// The values that several parts of mote-scene/gpu take.
import type * as C from "../wasm/generated/c.js";

// So that these types compile with WebGPU's own, or with none.
/* eslint-disable @typescript-eslint/no-empty-object-type */
declare global {
  interface GPUDevice {}
  interface GPUBuffer {}
  interface GPUTexture {}
  interface GPUTextureView {}
}
/* eslint-enable @typescript-eslint/no-empty-object-type */

export type Vec2 = readonly [x: number, y: number] | { x: number; y: number };
export type Vec3 = readonly [x: number, y: number, z: number] | { x: number; y: number; z: number };
export type Quaternion =
  | readonly [x: number, y: number, z: number, w: number]
  | { x: number; y: number; z: number; w: number };
export type Rect =
  | readonly [x: number, y: number, width: number, height: number]
  | { x: number; y: number; width: number; height: number };

/** A CSS colour, or red, green, blue and perhaps alpha from 0 to 1, not premultiplied. */
export type Color =
  string | readonly [number, number, number] | readonly [number, number, number, number];

/** Sixteen numbers, by column. */
export type Matrix = ArrayLike<number>;

/** Nested lists are read in order. */
export type Numbers = number | boolean | Iterable<Numbers>;

export type Bytes = ArrayBuffer | ArrayBufferView;

/** WebGPU's name for it. */
export type Format = NonNullable<(typeof C.FORMAT_IN_WEBGPU)[number]>;
export type Dimension = (typeof C.DIMENSION_WORDS)[number];
export type Filter = (typeof C.FILTER_WORDS)[number];
export type Wrap = (typeof C.WRAP_WORDS)[number];
export type Compare = NonNullable<(typeof C.COMPARE_IN_WEBGPU)[number]>;
export type Topology = (typeof C.TOPOLOGY_WORDS)[number];

/** All but "straight" expect the shader to give premultiplied alpha. */
export type Blend = Exclude<(typeof C.BLEND_WORDS)[number], "custom">;

export interface BlendRule {
  source: (typeof C.BLEND_FACTOR_WORDS)[number];
  target: (typeof C.BLEND_FACTOR_WORDS)[number];
  operation?: (typeof C.BLEND_OPERATION_WORDS)[number];
}

export interface Named {
  /** For messages. */
  name?: string;
}
