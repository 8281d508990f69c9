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
  /** What has a frame that was not given yet. */
  #fresh?: HTMLVideoElement;
  #time = Infinity;
  /** The time that it stands at, or is on its way to. */
  #sought? = 0;
  #idle?: ReturnType<typeof setTimeout>;

  constructor(first: HTMLVideoElement, onSeeked: () => void) {
    const video = (this.#video = elementOf(first.src));
    this.#first = this.#fresh = first;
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

  /** `copy` is called if there is a new frame. */
  show(time: number, copy: (video: HTMLVideoElement, size: [number, number]) => void): void {
    const source = this.#fresh;
    const { videoWidth, videoHeight } = this.#first;
    // A stream may change its size on the way.
    const fits = source?.videoWidth === videoWidth && source.videoHeight === videoHeight;
    if (fits && source.readyState >= source.HAVE_CURRENT_DATA) {
      this.#fresh = undefined;
      copy(source, [videoWidth, videoHeight]);
    }
    // One moment is drawn again for motion blur, or at a new size.
    if (time !== this.#time || this.#video.paused) {
      this.#follow(time);
    }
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
}
