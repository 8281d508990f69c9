// What a visitor who prefers reduced motion is shown.
import { type Plan, viewOf } from "../plan.js";
import type { Param } from "../types.js";

const LONGEST_SHOT = 60; // seconds; particles that outlast this are scenery

export class MotionPreference {
  readonly #plan: Plan;
  readonly #query: MediaQueryList;

  constructor(plan: Plan, signal: AbortSignal, changed: () => void) {
    this.#plan = plan;
    this.#query = viewOf(plan.canvas).matchMedia("(prefers-reduced-motion: reduce)");
    this.#query.addEventListener("change", changed, { signal });
  }

  get isReduced(): boolean {
    const { motion = "auto" } = this.#plan;
    return motion === "auto" ? this.#query.matches : motion === "reduced";
  }

  /** They would hang in the air for good. A page that pauses at a time of its own wants that. */
  get hidesOneShots(): boolean {
    return this.isReduced && !(this.#plan.paused && this.#plan.time !== undefined);
  }
}

/** Whether it is an emitter's `rate` or `bursts`. */
export function givesBirth({ name, type, width, unit }: Param): boolean {
  return (
    (/(^|\.)bursts$/.test(name) && type === "list" && width === 4) ||
    (/(^|\.)rate$/.test(name) && unit === "1/s")
  );
}

/**
 * An emitter's `rate` or `bursts`, less the births that soon end. `beside` gives another of its
 * parameters. Text that is wrong stays, to be refused.
 */
export function lastingBirths(
  { type }: Param,
  births: string,
  beside: (key: string) => string,
): string {
  const numbersIn = (text: string) => (text.match(/[^\s,]+/g) ?? []).map(Number);
  const numbers = numbersIn(births);
  const duration = Number(beside("duration")) || Infinity;
  const lastsAfter = (seconds: number) =>
    Number(beside("start")) + Math.min(seconds, duration) + Math.max(...numbersIn(beside("life"))) >
    LONGEST_SHOT;
  if (numbers.length % (type === "list" ? 4 : 1) || !numbers.every((number) => number >= 0)) {
    return births;
  }
  if (type !== "list") {
    return duration === Infinity || lastsAfter(duration) ? births : "0";
  }
  const lasts = (_: number, index: number) => {
    const [time = 0, , interval = 0, times = 0] = numbers.slice(index - (index % 4));
    return lastsAfter(time + interval * (interval && (times || Infinity) - 1));
  };
  return numbers.every(lasts) ? births : numbers.filter(lasts).join();
}
