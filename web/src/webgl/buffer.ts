// A buffer lives in an array. WebGL gets what has changed, in the form that a draw needs.
import { GL, type Gl, newTexture } from "./context.js";

/** Of the texture that stands for a storage buffer. */
export const WORDS_IN_ROW = 2048;
const ROW_SIZE = 4 * WORDS_IN_ROW;

export class Buffer {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #gl: Gl;
  #array?: WebGLBuffer;
  #texture?: WebGLTexture;
  // The range that WebGL lacks.
  #start = Infinity;
  #end = 0;

  constructor(gl: Gl, size: number) {
    this.#gl = gl;
    this.bytes = new Uint8Array(Math.ceil(size / ROW_SIZE) * ROW_SIZE);
  }

  write(offset: number, bytes: Uint8Array): void {
    this.bytes.set(bytes, offset);
    this.touch(offset, bytes.length);
  }

  /** After its bytes were changed in place. */
  touch(offset: number, size: number): void {
    this.#start = Math.min(this.#start, offset);
    this.#end = Math.max(this.#end, offset + size);
  }

  bindArray(target: GL): void {
    const gl = this.#gl;
    const isNew = !this.#array;
    gl.bindBuffer(target, (this.#array ??= gl.createBuffer()));
    if (isNew) {
      gl.bufferData(target, this.bytes.length, GL.DYNAMIC_DRAW);
    }
    this.#upload((start, end) => gl.bufferSubData(target, start, this.bytes, start, end - start));
  }

  bindTexture(): void {
    const gl = this.#gl;
    if (!this.#texture) {
      this.#texture = newTexture(gl, GL.TEXTURE_2D, GL.NEAREST);
      gl.texStorage2D(GL.TEXTURE_2D, 1, gl.R32UI, WORDS_IN_ROW, this.bytes.length / ROW_SIZE);
    }
    gl.bindTexture(GL.TEXTURE_2D, this.#texture);
    this.#upload((start, end) => {
      const top = Math.floor(start / ROW_SIZE);
      const area = [0, top, WORDS_IN_ROW, Math.ceil(end / ROW_SIZE) - top] as const;
      const words = new Uint32Array(this.bytes.buffer, top * ROW_SIZE);
      gl.texSubImage2D(GL.TEXTURE_2D, 0, ...area, gl.RED_INTEGER, GL.UNSIGNED_INT, words);
    });
  }

  release(): void {
    this.#gl.deleteBuffer(this.#array ?? null);
    this.#gl.deleteTexture(this.#texture ?? null);
  }

  #upload(send: (start: number, end: number) => void): void {
    if (this.#end > this.#start) {
      send(this.#start, this.#end);
    }
    this.#start = Infinity;
    this.#end = 0;
  }
}
