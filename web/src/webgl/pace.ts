// Finds how many particles and pixels a device can carry, from how its frames go.

const FIRST_QUADS = 16_000;
const LEAST_QUADS = 2_000;
const MOST_QUADS = 128_000;

// The page keeps the rest of each frame. Some phones give only 30 a second, to save power.
const MOST_SCRIPT_MS = 6;
const MOST_FRAME_MS = 40;

// Particles that are alive stay, so a change takes a while to tell.
const TRIAL_MS = 1500;

export class Pace {
  mostPixelRatio = 2;
  #quads = FIRST_QUADS;
  /** Less than any number that was too many. */
  #ceiling = MOST_QUADS;
  #give?: (quads: number) => void;
  #frames: { script: number; length: number }[] = [];
  #elapsed = 0;

  /** `give` is called with the number of quads, now and after each change. */
  follow(give: (quads: number) => void): void {
    (this.#give = give)(this.#quads);
  }

  /** After each frame: the milliseconds that its script took, and those since the last. */
  note(script: number, length: number): void {
    const frames = this.#frames;
    frames.push({ script, length });
    // One long stall is the page's doing.
    if ((this.#elapsed += Math.min(length, TRIAL_MS / 5)) < TRIAL_MS) {
      return;
    }
    const median = (key: "script" | "length") =>
      frames.map((frame) => frame[key]).sort((a, b) => a - b)[frames.length >> 1]!;
    const load = Math.max(median("script") / MOST_SCRIPT_MS, median("length") / MOST_FRAME_MS);
    if (median("length") > MOST_FRAME_MS) {
      this.mostPixelRatio = 1;
    }
    if (load > 1) {
      this.#ceiling = this.#quads = Math.max(this.#quads / Math.min(1.2 * load, 3), LEAST_QUADS);
    } else if (load < 0.55) {
      this.#quads = Math.min(1.5 * this.#quads, this.#ceiling);
    }
    this.#give?.(this.#quads);
    this.#frames = [];
    this.#elapsed = 0;
  }
}
