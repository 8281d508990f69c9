// How the browser's images get to and from a device.
import type { Bytes } from "../download.js";
import type { Table } from "../gpu/table.js";

const ROW_ALIGNMENT = 256;

export interface Copier {
  /** Of a texture, in pixels. */
  readonly maxSide: number;
  /** Into all of the texture that has that `mt_object`, premultiplied. */
  copyImage(image: TexImageSource, object: number, size: [number, number]): void;
  /** RGBA8, with straight alpha. A 2D canvas premultiplies, and so loses the colours of faint pixels. */
  readPixels(image: ImageBitmap): Bytes | Promise<Bytes>;
}

export function onCanvas(source: TexImageSource, [width, height]: number[]) {
  const context = new OffscreenCanvas(width!, height!).getContext("2d")!;
  if ("data" in source) {
    context.putImageData(source, 0, 0);
  } else {
    context.drawImage(source, 0, 0);
  }
  return context;
}

/** Premultiplied. Not every browser takes every kind of image: Firefox takes no video. */
export function copyToTexture(
  device: GPUDevice,
  image: TexImageSource,
  to: GPUTexelCopyTextureInfo,
  size: number[],
): void {
  const copy = (source: TexImageSource) =>
    device.queue.copyExternalImageToTexture({ source }, { ...to, premultipliedAlpha: true }, size);
  try {
    copy(image);
  } catch {
    copy(onCanvas(image, size).canvas);
  }
}

export function copierOf(table: Table): Copier {
  const { device } = table;
  return {
    maxSide: device.limits.maxTextureDimension2D,
    readPixels: (image) => readPixels(device, image),
    copyImage: (source, object, size) =>
      copyToTexture(device, source, { texture: table.get(object) }, size),
  };
}

async function readPixels(device: GPUDevice, source: ImageBitmap): Promise<Bytes> {
  const size = [source.width, source.height];
  const rowSize = 4 * source.width;
  const bytesPerRow = Math.ceil(rowSize / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const { COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const usage = COPY_SRC | COPY_DST | RENDER_ATTACHMENT;
  const texture = device.createTexture({ size, format: "rgba8unorm", usage });
  const buffer = device.createBuffer({
    size: bytesPerRow * source.height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  try {
    device.queue.copyExternalImageToTexture({ source }, { texture }, size);
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const rows = buffer.getMappedRange();
    const data = new Uint8Array(rowSize * source.height);
    for (let row = 0; row < source.height; row++) {
      data.set(new Uint8Array(rows, row * bytesPerRow, rowSize), row * rowSize);
    }
    return data;
  } finally {
    texture.destroy();
    buffer.destroy();
  }
}
