// Glyphs from a 2D canvas. A glyph is a grapheme, so scripts whose letters join are not shaped.
const MEASURING_SIZE = 256;
const MARGIN = 1;

export interface Glyph {
  left: number;
  top: number;
  width: number;
  height: number;
  coverage: Uint8Array;
}

export class CanvasFont {
  readonly #family: string;
  readonly #context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  readonly #graphemes: string[] = [];

  constructor(family: string) {
    this.#family = family;
  }

  #measure(text: string, size = MEASURING_SIZE): TextMetrics {
    this.#context.font = `${size}px ${this.#family}`;
    // Any spacing turns ligatures off, and leaves kerning on.
    this.#context.letterSpacing = "0.001px";
    return this.#context.measureText(text);
  }

  #width(text: string): number {
    return this.#measure(text).width / MEASURING_SIZE;
  }

  /** The ascent and the descent, in ems. */
  heights(): number[] {
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#measure("M");
    return [fontBoundingBoxAscent, fontBoundingBoxDescent].map((size) => size / MEASURING_SIZE);
  }

  /** An array of `mote_shaped_glyph`. */
  shape(text: string): Uint8Array {
    const graphemes = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
    const words = new Uint32Array(5 * graphemes.length);
    const floats = new Float32Array(words.buffer);
    const encoder = new TextEncoder();
    let cluster = 0;
    graphemes.forEach((grapheme, index) => {
      const known = this.#graphemes.indexOf(grapheme);
      const next = graphemes[index + 1] ?? "";
      words.set([known < 0 ? this.#graphemes.push(grapheme) - 1 : known, cluster], 5 * index);
      floats[5 * index + 2] = this.#width(grapheme + next) - this.#width(next);
      cluster += encoder.encode(grapheme).length;
    });
    return new Uint8Array(words.buffer);
  }

  draw(glyph: number, pixelsPerEm: number): Glyph {
    const text = this.#graphemes[glyph] ?? "";
    const ink = this.#measure(text, pixelsPerEm);
    if (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight <= 0) {
      return { left: 0, top: 0, width: 0, height: 0, coverage: new Uint8Array() };
    }
    const left = Math.floor(-ink.actualBoundingBoxLeft) - MARGIN;
    const top = Math.floor(-ink.actualBoundingBoxAscent) - MARGIN;
    const width = Math.ceil(ink.actualBoundingBoxRight) + MARGIN - left;
    const height = Math.ceil(ink.actualBoundingBoxDescent) + MARGIN - top;
    Object.assign(this.#context.canvas, { width, height }); // which clears it, and its font
    this.#context.font = `${pixelsPerEm}px ${this.#family}`;
    this.#context.fillText(text, -left, -top);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const coverage = new Uint8Array(width * height).map((_, pixel) => data[4 * pixel + 3]!);
    return { left, top, width, height, coverage };
  }
}
