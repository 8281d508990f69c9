// A page's video, canvas or image, as a texture that is copied on the GPU before each frame.
import type { FilesCalls } from "../wasm/generated/calls.js";
import type { Copier } from "./copier.js";

const KINDS =
  /^\[object (HTML(Video|Image|Canvas)Element|OffscreenCanvas|ImageBitmap|ImageData|VideoFrame)]$/;

type AnyImage = Partial<HTMLVideoElement & HTMLImageElement & Omit<VideoFrame, "duration">>;

/** By its tag, since it may be an iframe's. */
export function isImage(value: unknown): value is TexImageSource {
  return KINDS.test(Object.prototype.toString.call(value));
}

/** None while it has nothing to show: it is loading, or has been closed. */
export function sizeOf(source: TexImageSource): [number, number] | undefined {
  const image = source as AnyImage;
  const width = image.videoWidth ?? image.naturalWidth ?? image.displayWidth ?? image.width;
  const height = image.videoHeight ?? image.naturalHeight ?? image.displayHeight ?? image.height;
  const isLoading = image.complete === false || image.readyState! < 2;
  return width && height && !isLoading ? [width, height] : undefined;
}

/** It has one size. An image that takes another needs a new one. */
export class LiveImage {
  readonly image: TexImageSource;
  readonly #size?: [number, number];
  readonly #c: FilesCalls;
  #texture?: bigint;
  /** Tells whether it may have changed. */
  #copied?: unknown;

  /** Throws if the browser would not let it be read. */
  constructor(image: TexImageSource, c: FilesCalls) {
    this.image = image;
    this.#c = c;
    this.#size = sizeOf(image);
    if (this.#size && !("data" in image)) {
      const probe = new OffscreenCanvas(1, 1).getContext("2d")!;
      probe.drawImage(image, 0, 0, 1, 1);
      probe.getImageData(0, 0, 1, 1);
    }
  }

  get hasGrown(): boolean {
    const size = sizeOf(this.image);
    return !!size && String(size) !== String(this.#size);
  }

  /** Until the image has something to show, it is one transparent texel. */
  get texture(): bigint {
    return (this.#texture ??= this.#c.makeTexture(...(this.#size ?? [1, 1])));
  }

  /** For what is needed on the CPU: the picture as it is now. */
  still(): Promise<ImageBitmap> {
    const image = sizeOf(this.image) ? this.image : new ImageData(1, 1);
    return createImageBitmap(image, { premultiplyAlpha: "none" });
  }

  copy(copier: Copier): void {
    const {
      currentSrc = "",
      currentTime,
      seeking,
      getContext,
    } = this.image as AnyImage & Partial<HTMLCanvasElement>;
    const version =
      getContext || "data" in this.image ? {} : `${currentSrc} ${currentTime} ${seeking}`;
    const object = this.#texture && this.#c.textureObject(this.#texture);
    if (object && this.#copied !== version && String(sizeOf(this.image)) === this.#size?.join()) {
      this.#copied = version;
      copier.copyImage(this.image, object, this.#size);
      this.#c.makeMipmaps(this.#texture!);
    }
  }

  release(): void {
    this.#c.destroyTexture(this.#texture ?? 0n);
  }
}
