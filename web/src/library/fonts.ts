// Glyphs from a 2D canvas. A glyph is a piece of text that the browser shapes and draws whole.
import { mote_shaped_glyph } from "../wasm/generated/c.js";
import { cutIntoPieces, type Piece } from "./pieces.js";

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
  readonly #texts: string[] = [];
  readonly #glyphs = new Map<string, number>();

  constructor(family: string) {
    this.#family = family;
  }

  #useFont(size: number, ligatures: boolean): void {
    this.#context.font = `${size}px ${this.#family}`;
    this.#context.direction = "ltr"; // not the page's, which would move the pen to the right end
    this.#context.letterSpacing = ligatures ? "0px" : "0.001px"; // any spacing leaves only kerning
  }

  #measure(text: string, size = MEASURING_SIZE, ligatures = true): TextMetrics {
    this.#useFont(size, ligatures);
    return this.#context.measureText(text);
  }

  #width(text: string, ligatures: boolean): number {
    return this.#measure(text, MEASURING_SIZE, ligatures).width / MEASURING_SIZE;
  }

  #advance(piece: Piece, right?: Piece): number {
    if (piece.isWord || piece.rightToLeft || !right || right.isWord || right.rightToLeft) {
      return this.#width(piece.text, true);
    }
    return this.#width(piece.text + right.text, false) - this.#width(right.text, false);
  }

  #glyphOf(text: string): number {
    if (!this.#glyphs.has(text)) {
      this.#glyphs.set(text, this.#texts.push(text) - 1);
    }
    return this.#glyphs.get(text)!;
  }

  /** The ascent and the descent, in ems. */
  heights(): number[] {
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#measure("M");
    return [fontBoundingBoxAscent, fontBoundingBoxDescent].map((size) => size / MEASURING_SIZE);
  }

  /** A paragraph of UTF-8 as an array of `mote_shaped_glyph`, from left to right. */
  shape(bytes: Uint8Array): Uint8Array {
    const pieces = cutIntoPieces(bytes);
    const glyphs = new DataView(new ArrayBuffer(pieces.length * mote_shaped_glyph.SIZE));
    pieces.forEach((piece, place) => {
      const at = place * mote_shaped_glyph.SIZE;
      glyphs.setUint32(at + mote_shaped_glyph.glyph, this.#glyphOf(piece.text), true);
      glyphs.setUint32(at + mote_shaped_glyph.cluster, piece.start, true);
      // Letters are kerned across a soft hyphen.
      const right = pieces[place + (pieces[place + 1]?.text === "\u00ad" ? 2 : 1)];
      glyphs.setFloat32(at + mote_shaped_glyph.advance, this.#advance(piece, right), true);
    });
    return new Uint8Array(glyphs.buffer);
  }

  draw(glyph: number, pixelsPerEm: number): Glyph {
    const text = this.#texts[glyph] ?? "";
    const ink = this.#measure(text, pixelsPerEm);
    if (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight <= 0) {
      return { left: 0, top: 0, width: 0, height: 0, coverage: new Uint8Array() };
    }
    const left = Math.floor(-ink.actualBoundingBoxLeft) - MARGIN;
    const top = Math.floor(-ink.actualBoundingBoxAscent) - MARGIN;
    const width = Math.ceil(ink.actualBoundingBoxRight) + MARGIN - left;
    const height = Math.ceil(ink.actualBoundingBoxDescent) + MARGIN - top;
    Object.assign(this.#context.canvas, { width, height }); // which clears it, and its font
    this.#useFont(pixelsPerEm, true);
    this.#context.fillText(text, -left, -top);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const coverage = new Uint8Array(width * height).map((_, pixel) => data[4 * pixel + 3]!);
    return { left, top, width, height, coverage };
  }
}
