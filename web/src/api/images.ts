// Pictures from the page.
import { brief } from "../download.js";
import { isImage, sizeOf as sizeOfImage } from "../library/live.js";
import { refuse } from "../wasm/arguments.js";
import { MoteError } from "./errors.js";

/** An image, a canvas, a video or its frame, an ImageBitmap or ImageData. */
export type ImageSource = TexImageSource;

/** @internal */
export function sizeOf(source: ImageSource, name: string): [width: number, height: number] {
  if (!isImage(source)) {
    refuse(name, source, "an image, a canvas or a video");
  }
  return sizeOfImage(source) ?? [0, 0];
}

function firstFrame(video: HTMLVideoElement): Promise<unknown> {
  const waiting = new AbortController();
  return new Promise((loaded, failed) => {
    video.addEventListener("loadeddata", loaded, waiting);
    // That of a <source> does not bubble. Only the last one's is the end.
    const check = ({ target }: Event) =>
      (target === video || target === [...video.querySelectorAll("source")].pop()) &&
      failed(new Error());
    video.addEventListener("error", check, { signal: waiting.signal, capture: true });
    if (video.error || !(video.src || video.srcObject || video.querySelector("source"))) {
      failed(new Error());
    }
  }).finally(() => waiting.abort());
}

/** @internal Downloads a URL, or waits for an element to have a picture. */
export async function loadImage(
  given: string | URL | ImageSource,
  name: string,
): Promise<ImageSource> {
  const source =
    typeof given === "string" || given instanceof URL
      ? Object.assign(new Image(), { crossOrigin: "anonymous", src: String(given) })
      : given;
  const [width] = sizeOf(source, name);
  try {
    await ("decode" in source
      ? source.decode()
      : "videoWidth" in source && !width && firstFrame(source));
  } catch {
    throw new MoteError(
      "io",
      `Cannot load the picture '${brief((source as HTMLImageElement).src)}'.`,
    );
  }
  return sizeOf(source, name).includes(0) ? refuse(name, source, "one with some pixels") : source;
}

/** @internal The browser refuses to give out the pixels of a tainted picture. */
export function untainted<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw (error as Error).name === "SecurityError"
      ? new MoteError(
          "io",
          `'${name}' is from another origin. Set its crossOrigin, and serve it with CORS.`,
        )
      : error;
  }
}
