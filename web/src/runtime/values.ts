// The values that JavaScript can give a parameter that is not a file.
import { expect } from "../arguments.js";
import type { Param, Value } from "../types.js";

/** So many for each million CSS pixels. */
export const PER_AREA = /^\s*([\d.e]+)\s*\/\s*mpx\s*$/i;

// A new count may start the scene again, so a phone's address bar must not give one.
const LEAST_CHANGE = 1.25;

/** Numbers are exact as text: each is written with as many digits as it needs. */
export function asText({ name, type }: Param, value: Value): string {
  if (value instanceof ArrayBuffer || value instanceof DataView) {
    const { buffer = value, byteOffset = 0, byteLength } = value as Partial<DataView>;
    expect(byteLength! % 4 === 0, `byteLength of '${name}'`, byteLength, "a multiple of 4");
    const bytes = (buffer as ArrayBuffer).slice(byteOffset, byteOffset + byteLength!);
    return new (type === "int" ? Int32Array : Float32Array)(bytes).join();
  }
  const isPlain = /string|number|boolean/.test(typeof value);
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  expect(isPlain || isList, `value of '${name}'`, value, "text, a number, a boolean or an array");
  return (value as string).toString();
}

export class Area {
  readonly #canvas: HTMLCanvasElement;
  #megapixels = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Turns "150/Mpx" into a number in the parameter's range. Any other text is left alone. */
  fill({ type, range = [0, Infinity] }: Param, text?: string): string | undefined {
    const [, density] = PER_AREA.exec(text ?? "") ?? [];
    if (!density) {
      return text;
    }
    const now = (this.#canvas.clientWidth * this.#canvas.clientHeight) / 1e6;
    if (now > this.#megapixels * LEAST_CHANGE || (now && now * LEAST_CHANGE < this.#megapixels)) {
      this.#megapixels = now;
    }
    const count = Math.min(Math.max(Number(density) * this.#megapixels, range[0]), range[1]);
    return `${type === "int" ? Math.round(count) : count}`;
  }
}
