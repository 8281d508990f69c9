// Gives a scene the sound of an audio node or a media element, as it plays.
import type { LibraryExports } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";

const KEPT = 16384; // samples: enough for three frames a second
const QUANTUM = 128; // the samples that an audio graph makes at a time

let context: AudioContext | undefined;
const nodes = new WeakMap<HTMLMediaElement, AudioNode>();

/**
 * A captured stream leaves what the visitor hears alone. Safari has none, and there the element's
 * sound goes through the context from now on.
 */
function nodeOf(element: HTMLMediaElement & { captureStream?(): MediaStream }): AudioNode {
  const own = (context ??= new AudioContext());
  if (own.state === "suspended" && !element.paused) {
    own.resume().catch(() => {});
  }
  if (!nodes.has(element)) {
    const stream = element.captureStream?.();
    const node = new GainNode(own);
    const join = (track: MediaStreamTrack) =>
      track.kind === "audio" && own.createMediaStreamSource(new MediaStream([track])).connect(node);
    stream?.getTracks().forEach(join);
    stream?.addEventListener("addtrack", ({ track }) => join(track));
    if (!stream) {
      own.createMediaElementSource(element).connect(node).connect(own.destination);
    }
    nodes.set(element, node);
  }
  return nodes.get(element)!;
}

export class Ear {
  readonly #instance: Instance<LibraryExports>;
  #source?: AudioNode;
  #tap?: AnalyserNode;
  #samples = new Float32Array(KEPT);
  #before = new Float32Array(KEPT);
  #time = 0; // of the node's context, at the last frame

  constructor(instance: Instance<LibraryExports>, signal: AbortSignal) {
    this.#instance = instance;
    signal.addEventListener("abort", () => this.#leave());
  }

  /** Called before each frame, with what the page wants heard, if anything. */
  hear(sound?: AudioNode | HTMLMediaElement | null): void {
    const source = sound && "canPlayType" in sound ? nodeOf(sound) : (sound ?? undefined);
    const instance = this.#instance;
    if (source !== this.#source) {
      this.#leave();
      this.#source = source;
      this.#tap = source?.connect(
        new AnalyserNode(source.context, { fftSize: KEPT }),
      ) as AnalyserNode;
      this.#time = source?.context.currentTime ?? 0;
      instance.check(instance.c.listen(source?.context.sampleRate ?? 0));
    }
    if (this.#tap) {
      const fresh = this.#takeFresh(this.#tap);
      const copy = instance.copyIn(new Uint8Array(fresh.buffer, fresh.byteOffset));
      const status = instance.c.hear(copy, fresh.length);
      instance.c.release(copy);
      instance.check(status);
    }
  }

  // The context's clock is read apart from the samples, and may be some quanta off. A gap or an
  // overlap would be heard as a click, so the samples are lined up with the last frame's.
  #takeFresh(tap: AnalyserNode): Float32Array {
    const [before, samples] = ([this.#before, this.#samples] = [this.#samples, this.#before]);
    const { currentTime, sampleRate } = tap.context;
    const expected = (currentTime - this.#time) * sampleRate;
    this.#time = currentTime;
    tap.getFloatTimeDomainData(samples);
    const tail = before.subarray(-QUANTUM);
    let fresh = Infinity;
    for (let count = 0; count < KEPT; count += QUANTUM) {
      const start = KEPT - count - QUANTUM;
      const isNearer = Math.abs(count - expected) < Math.abs(fresh - expected);
      if (isNearer && tail.every((sample, index) => sample === samples[start + index])) {
        fresh = count;
      }
    }
    return samples.subarray(Math.max(KEPT - fresh, 0));
  }

  #leave(): void {
    try {
      this.#source?.disconnect(this.#tap!);
    } catch {
      // The page has disconnected it already.
    }
  }
}
