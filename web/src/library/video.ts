// Plays a video, unseen and muted, in step with a scene's time.
import type { Bytes } from "../download.js";

const SLACK = 0.25; // how far it may play from that time before it seeks, in seconds
const NUDGE = 0.001; // some files round their frames' times up to milliseconds
const IDLE_MS = 300; // with no frame asked for, it stops at the last time

function elementOf(src: string): HTMLVideoElement {
  const options = { muted: true, playsInline: true, preload: "auto", src };
  return Object.assign(document.createElement("video"), options);
}

/** An element that holds the first frame. */
export async function loadVideo(bytes: Bytes, signal: AbortSignal): Promise<HTMLVideoElement> {
  signal.throwIfAborted();
  const video = elementOf(URL.createObjectURL(new Blob([bytes])));
  signal.addEventListener("abort", () => URL.revokeObjectURL(video.src));
  await new Promise((loaded) => (video.onloadeddata = video.onerror = loaded));
  if (!video.videoWidth) {
    throw new Error("This browser finds no video in it that it can play.");
  }
  return video;
}

/** Each layer has its own, since two may show one file at different times. */
export class Playback {
  readonly #first: HTMLVideoElement;
  readonly #video: HTMLVideoElement;
  readonly #painter: OffscreenCanvasRenderingContext2D;
  /** What has a frame that was not given yet. */
  #fresh?: HTMLVideoElement;
  #time = Infinity;
  /** The time that it stands at, or is on its way to. */
  #sought? = 0;
  #idle?: ReturnType<typeof setTimeout>;

  constructor(first: HTMLVideoElement, onSeeked: () => void) {
    const video = (this.#video = elementOf(first.src));
    const canvas = new OffscreenCanvas(first.videoWidth, first.videoHeight);
    this.#first = this.#fresh = first;
    this.#painter = canvas.getContext("2d", { willReadFrequently: true })!;
    this.#painter.globalCompositeOperation = "copy";
    const watch = () => {
      video.requestVideoFrameCallback(() => {
        this.#fresh = video;
        watch();
      });
    };
    watch();
    video.onseeked = () => {
      this.#fresh = video;
      onSeeked();
    };
  }

  /** RGBA8 with straight alpha, if there is a new frame. */
  frameAt(time: number): Uint8ClampedArray | undefined {
    const pixels = this.#read();
    // One moment is drawn again for motion blur, or at a new size.
    if (time !== this.#time || this.#video.paused) {
      this.#follow(time);
    }
    return pixels;
  }

  #follow(time: number): void {
    const video = this.#video;
    const end = this.#first.duration;
    const playing = time > this.#time && time < this.#time + SLACK && time < end;
    const wanted = Math.min(time, end);
    this.#time = time;
    const isThere = playing
      ? Math.abs(video.currentTime - wanted) < SLACK
      : wanted === this.#sought;
    if (!video.seeking && !isThere) {
      video.currentTime = wanted + NUDGE;
      this.#sought = playing ? undefined : wanted;
    }
    if (!playing) {
      video.pause();
    } else if (video.paused && !video.ended) {
      this.#sought = undefined;
      video.play().catch(() => {}); // where that is refused, it goes from seek to seek
    }
    clearTimeout(this.#idle);
    if (playing) {
      this.#idle = setTimeout(() => this.#follow(time), IDLE_MS);
    }
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#video.removeAttribute("src");
    this.#video.load();
  }

  #read(): Uint8ClampedArray | undefined {
    const source = this.#fresh;
    if (!source || source.readyState < source.HAVE_CURRENT_DATA) {
      return undefined;
    }
    const { width, height } = this.#painter.canvas;
    this.#fresh = undefined;
    this.#painter.drawImage(source, 0, 0, width, height);
    return this.#painter.getImageData(0, 0, width, height).data;
  }
}
