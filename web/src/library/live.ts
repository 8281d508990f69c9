// A page's video, canvas or image, as a texture that is copied on the GPU before each frame.
import type { FilesCalls } from "../wasm/generated/calls.js";
import type { Copier } from "./copier.js";

const KINDS =
  /^\[object (HTML(Video|Image|Canvas)Element|OffscreenCanvas|ImageBitmap|ImageData|VideoFrame)]$/;

type AnyImage = Partial<HTMLVideoElement & HTMLImageElement & Omit<VideoFrame, "duration">>;

const tagOf = (value: unknown) => Object.prototype.toString.call(value);

/** By its tag, since it may be an iframe's. */
export function isImage(value: unknown): value is TexImageSource {
  return KINDS.test(tagOf(value));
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
  readonly #parameter: string;
  /** The last size that was found to be another. */
  #noticed?: string;
  #texture?: bigint;
  /** Tells whether it may have changed. */
  #copied?: unknown;
  /** The URL that it had when it could not be. */
  #refused?: string;

  /** Throws if the browser would not let it be read. */
  constructor(image: TexImageSource, parameter: string, c: FilesCalls) {
    this.#parameter = parameter;
    this.image = image;
    this.#c = c;
    this.#size = sizeOf(image);
    if (this.#size && !("data" in image)) {
      this.#explained(() => {
        const probe = new OffscreenCanvas(1, 1).getContext("2d")!;
        probe.drawImage(image, 0, 0, 1, 1);
        probe.getImageData(0, 0, 1, 1);
      });
    }
  }

  /** Whether it has grown since this was last asked. */
  notice(): boolean {
    return this.hasGrown && this.#noticed !== (this.#noticed = String(sizeOf(this.image)));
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

  /** An image that cannot be copied throws once, and keeps the picture that it had. */
  copy(copier: Copier): void {
    // A video's first frame may come at any time, and nothing tells when a canvas is painted.
    const { currentSrc = "" } = this.image as AnyImage;
    const version = /VideoElement|Canvas|Data/.test(tagOf(this.image)) ? {} : currentSrc;
    const object = this.#texture && this.#c.textureObject(this.#texture);
    const fits = String(sizeOf(this.image)) === this.#size?.join();
    if (object && fits && this.#copied !== version && this.#refused !== currentSrc) {
      [this.#copied, this.#refused] = [version, currentSrc];
      this.#explained(() => copier.copyImage(this.image, object, this.#size!));
      this.#refused = undefined;
      this.#c.makeMipmaps(this.#texture!);
    }
  }

  #explained(read: () => void): void {
    try {
      read();
    } catch (cause) {
      const message =
        `The image for '${this.#parameter}' is from another origin, which does not let it be ` +
        "read; expected one with CORS headers and the crossorigin attribute.";
      throw (cause as Error).name === "SecurityError" ? new TypeError(message, { cause }) : cause;
    }
  }

  release(): void {
    this.#c.destroyTexture(this.#texture ?? 0n);
  }
}
