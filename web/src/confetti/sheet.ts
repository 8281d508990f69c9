// Draws the flipbooks of a burst: a row for each kind of piece, in which it tumbles once.
import { WEB_CONFETTI_FRAMES } from "../wasm/generated/c.js";

/** Paths that are about 10 across, round the origin. */
export const SHAPES = {
  square: "M-4.5-3.6h9v7.2h-9z",
  strip: "M-7-1.9H7v3.8H-7z",
  circle: "M-4.3 0a4.3 4.3 0 1 0 8.6 0a4.3 4.3 0 1 0-8.6 0",
  triangle: "M0-6.2 5.6 3.6H-5.6z",
  star: "M0-7 1.9-2.6 6.7-2.2 3 1 4.1 5.7 0 3.2-4.1 5.7-3 1-6.7-2.2-1.9-2.6z",
  heart: "M0 5.6C-9-.6-5-8.4 0-3 5-8.4 9-.6 0 5.6",
  curl: "M-7.5 1C-5-5-2.5-4 0-1.3S4.5 1 6.3-2.5L7.5-1C5 5 2.5 4 0 1.3S-4.5-1-6.3 2.5z",
};

export type Shape = keyof typeof SHAPES;

const SHAPE_CELL = 17; // on the paths' scale
const EMOJI_CELL = 29;
const EMOJI_SIZE = 22;
const MOST_CELL = 128; // pixels

/** A cell's width, for each CSS pixel of a piece's size. */
export function cellScale(hasEmoji: boolean): number {
  return (hasEmoji ? EMOJI_CELL : SHAPE_CELL) / 10;
}

/** With a texel for about each pixel that it will cover, it needs no mipmaps. */
export function drawSheet(shapes: readonly Shape[], emoji: readonly string[], pixels: number) {
  const cell = Math.min(Math.ceil(Math.max(pixels, 12)), MOST_CELL);
  const scale = cell / (10 * cellScale(emoji.length > 0));
  const sheet = new OffscreenCanvas(
    cell * WEB_CONFETTI_FRAMES,
    cell * (shapes.length + emoji.length),
  );
  const pen = sheet.getContext("2d")!;
  pen.font = `${EMOJI_SIZE}px sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  [...shapes, ...emoji].forEach((kind, row) => {
    const path = row < shapes.length && new Path2D(SHAPES[kind as Shape]);
    for (let frame = 0; frame < WEB_CONFETTI_FRAMES; frame++) {
      const turn = (2 * Math.PI * (frame + 0.5)) / WEB_CONFETTI_FRAMES;
      const [facing, leaning] = [Math.cos(turn), Math.sin(turn)];
      pen.setTransform(scale, 0, 0, scale, (frame + 0.5) * cell, (row + 0.5) * cell);
      if (path) {
        // Paper turns over, and catches the light on one side more than the other.
        const light = Math.round(
          255 * (0.84 + 0.1 * Math.abs(facing) + 0.06 * facing * Math.abs(facing)),
        );
        pen.transform(
          0.94 + 0.06 * facing ** 2,
          0,
          0.22 * leaning,
          Math.sign(facing) * 0.1 + 0.9 * facing,
          0,
          0,
        );
        pen.fillStyle = `rgb(${light} ${light} ${light})`;
        pen.fill(path);
      } else {
        // An emoji only rocks, so that it can be read.
        pen.rotate(0.3 * leaning);
        pen.scale(0.85 + 0.15 * facing, 1);
        pen.fillStyle = "#888";
        pen.fillText(kind, 0, 1, EMOJI_CELL - 2);
      }
    }
  });
  return sheet;
}
