import { callable, record } from "../wasm/arguments.js";
import { mote_steps } from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import { callNow, type Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";

const LONGEST_FRAME = 0.1; // seconds
// No frame is begun while the GPU is this far behind. Some browsers take 100 ms to report.
const MOST_LAG_MS = 120;

/** Times are in seconds. */
export interface Frame {
  /** The sum of every `dt`, so it stands still while the loop is paused or the page is hidden. */
  time: number;
  /** Since the last frame, and at most 0.1. */
  dt: number;
  index: number;
  /** For a simulation with a fixed step: how many to run now, and the time since the last. */
  steps: number;
  ahead: number;
}

export interface LoopOptions {
  /** The fixed step. Default 1 / 60. */
  step?: number;
  /** In one frame. Default 8. */
  maxSteps?: number;
}

/** Records a frame each time that the display is ready for one. */
export class Loop extends GpuResource {
  readonly [Symbol.toStringTag] = "Loop";
  readonly #draw: (frame: Frame) => void;
  readonly #report: (error: unknown) => void;
  readonly #unfinished: number[] = []; // when each frame that the GPU still has was sent
  #request = 0;
  #last?: number;
  #time = 0;
  #index = 0;

  /** @internal */
  constructor(
    core: Device,
    draw: (frame: Frame) => void,
    options: LoopOptions,
    report: (error: unknown) => void,
  ) {
    callable(draw, "draw");
    super(
      core,
      core.run((c) => c.mote_stepper_create(core.pack(S.mote_stepper_desc, record(options)))),
    );
    this.#draw = draw;
    this.#report = report;
    this.paused = false;
  }

  /** A frame that throws pauses it. */
  get paused(): boolean {
    return !this.#request;
  }

  set paused(paused: boolean) {
    if (paused) {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
      this.#last = undefined;
    } else {
      this.#request ||= requestAnimationFrame((now) => this.#tick(now));
    }
  }

  #tick(now: number): void {
    this.#request = 0;
    this.paused = this.disposed;
    const [oldest = now, second] = this.#unfinished;
    try {
      if (!this.paused && (second === undefined || now - oldest < MOST_LAG_MS)) {
        this.#frame(now);
      }
    } catch (error) {
      this.paused = true;
      this.#report(error);
    }
  }

  #frame(now: number): void {
    const { core } = this;
    const dt = Math.min(Math.max(now - (this.#last ?? now), 0) / 1000, LONGEST_FRAME);
    this.#last = now;
    core.poll();
    core.frame((c) => {
      core.check(c.mote_stepper_advance(this.id, dt));
      const steps = core.view(c.mote_stepper_get_steps(this.id));
      callNow(this.#draw, {
        time: (this.#time += dt),
        dt,
        index: this.#index++,
        steps: steps.u32(mote_steps.count),
        ahead: steps.f64(mote_steps.ahead),
      });
    });
    this.#unfinished.push(now);
    const finished = () => this.#unfinished.shift();
    core.table.device.queue.onSubmittedWorkDone().then(finished, finished);
  }
}
