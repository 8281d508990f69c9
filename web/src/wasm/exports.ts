// What the C in web/wasm exports. Each number that is not a count or a measure is an address.
import type { Status } from "./heap.js";

export interface HostExports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  allocate: (size: number) => number;
  release: (memory: number) => void;
  error: () => number;
  /** Absent from the library's module, which has several ways to open. */
  open?: () => Status;
  paramAt: (index: number) => number;
  paramNamed: (name: number) => number;
  initial: (name: number) => number;
  checkValue: (name: number, value: number) => Status;
  start: (seed: number, settings: number, count: number) => Status;
  resize: (width: number, height: number, pixelRatio: number) => Status;
  compile: () => Status;
  poll: () => Status;
  advance: (time: number) => Status;
  render: (time: number, paused: boolean) => Status;
  time: () => number;
  /** Absent from the backdrop's module. */
  seek?: (time: number, begun: boolean) => Status;
  /** Only in the library's module. */
  duration?: () => number;
  point: (x: number, y: number, inside: boolean, down: boolean) => Status;
  set: (name: number, value: number) => Status;
  get: (name: number) => number;
  reseed: (seed: number) => Status;
}

export interface BackdropExports extends HostExports {
  input: () => number;
  snapshot: () => number;
  snapshotCapacity: () => number;
  takeInput: () => Status;
  simulate: () => Status;
  putSnapshot: () => Status;
}

export interface LibraryExports extends HostExports {
  openScene: (name: number) => Status;
  openWgsl: (parts: number, count: number) => Status;
  addValue: (key: number, text: number, type: number, number: number) => Status;
  closeValue: () => Status;
  openEffect: (name: number) => Status;
  effectSeed: () => number;
  listen: (rate: number) => Status;
  hear: (samples: number, count: number) => Status;
}
