/** An input and a snapshot both start with their size. */
function sizeAt(buffer: ArrayBufferLike, address: number): number {
  return new DataView(buffer).getUint32(address, true);
}

/** Copies an input or a snapshot. */
export function copyStruct(from: ArrayBufferLike, start: number, to: ArrayBufferLike, at: number) {
  new Uint8Array(to).set(new Uint8Array(from, start, sizeAt(from, start)), at);
}

/**
 * One buffer carries an input to the worker, and a snapshot back. An ArrayBuffer is transferred
 * each way. A SharedArrayBuffer is sent once, and later messages only say whose turn it is.
 */
export interface Request {
  /** In the first request. */
  module?: WebAssembly.Module;
  buffer?: ArrayBufferLike;
}

export interface Reply {
  buffer?: ArrayBuffer;
  error?: string;
}
