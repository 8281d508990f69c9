// Decodes images to the pixels that the native readers give.
import { type Bytes, decodeText } from "../download.js";
import type { Copier } from "./copier.js";

const MOST_PIXELS = 2 ** 26;
const MOST_SIDE = 16384; // of a canvas

export interface Pixels {
  width: number;
  height: number;
  /** RGBA8, with straight alpha. */
  data: Bytes;
}

/** Browsers turn a PNG as its eXIf chunk says, and natively only a JPEG is turned. */
function withoutPngExif(bytes: Bytes): Blob {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const nameAt = (at: number) => String.fromCharCode(...bytes.subarray(at, at + 4));
  const kept: Bytes[] = [];
  let start = 0;
  for (let at = 8, size; nameAt(0) === "\x89PNG" && at + 12 <= bytes.length; at += size) {
    size = 12 + view.getUint32(at);
    if (nameAt(at + 4) === "eXIf") {
      kept.push(bytes.subarray(start, at));
      start = at + size;
    }
  }
  return new Blob([...kept, bytes.subarray(start)]);
}

/** Only an element can draw an SVG. With a `side` of 0, it has the size that it asks for. */
async function drawSvg(text: string, side: number): Promise<OffscreenCanvas> {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement) || root.querySelector("parsererror")) {
    throw new Error("It is a broken SVG.");
  }
  const box = root.getAttribute("viewBox") ? root.viewBox.baseVal : undefined;
  const [givenWidth, givenHeight] = [root.width, root.height].map(({ baseVal }) =>
    baseVal.unitType === SVGLength.SVG_LENGTHTYPE_PERCENTAGE ? 0 : baseVal.value,
  );
  const aspect = box?.height ? box.width / box.height : 2;
  const width = givenWidth || (givenHeight ? givenHeight * aspect : box?.width) || 300;
  const height = givenHeight || width / aspect;
  const scale = side ? side / Math.max(width, height) : 1;
  const [columns, rows] = [width, height].map((size) => Math.max(Math.round(size * scale), 1));
  checkSize(columns!, rows!, MOST_SIDE);
  root.setAttribute("width", `${width}`);
  root.setAttribute("height", `${height}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(columns!, rows!);
  canvas.getContext("2d")!.drawImage(image, 0, 0, columns!, rows!);
  return canvas;
}

function checkSize(width: number, height: number, side: number): void {
  if (width * height > MOST_PIXELS || Math.max(width, height) > side) {
    throw new Error(
      `${width} x ${height} is past the limit of ${side} pixels a side and ${MOST_PIXELS} in all.`,
    );
  }
}

export async function decodeImage(bytes: Bytes, side: number): Promise<ImageBitmap> {
  const isMarkup = /^\s*</.test(decodeText(bytes.subarray(0, 256)));
  const picture = isMarkup ? await drawSvg(decodeText(bytes).trim(), side) : withoutPngExif(bytes);
  return createImageBitmap(picture, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
}

/** It closes the bitmap. */
export async function pixelsOf(
  bitmap: ImageBitmap,
  copier: Copier,
  signal: AbortSignal,
): Promise<Pixels> {
  try {
    signal.throwIfAborted(); // a device that is being retired must stay idle
    const { width, height } = bitmap;
    checkSize(width, height, copier.maxSide);
    return { width, height, data: await copier.readPixels(bitmap) };
  } finally {
    bitmap.close();
  }
}
