// Checks a player's options.
import { expect, isWithin } from "../arguments.js";
import type { Options, Plan } from "../plan.js";

const MOST_TIME = 3600;
const MOST_SPEED = 4;

export const OPTIONS = ["seed", "time", "motion", "speed", "sound", "fallback"] as const;

export function checkOptions(options: Options): void {
  const { seed = 0, time = 0, motion = "auto", speed = 1, sound, fallback = "" } = options;
  const isSeed = isWithin(seed, 0, 2 ** 32 - 1) && seed % 1 === 0;
  const { numberOfOutputs, canPlayType } = Object(sound) as Record<string, unknown>;
  expect(isSeed, "seed", seed, `a whole number from 0 to ${2 ** 32 - 1}`);
  expect(isWithin(time, 0, MOST_TIME), "time", time, `0 to ${MOST_TIME} seconds`);
  expect(isWithin(speed, 0, MOST_SPEED), "speed", speed, `a number from 0 to ${MOST_SPEED}`);
  expect(["auto", "full", "reduced"].includes(motion), "motion", motion, "auto, full or reduced");
  expect(typeof fallback === "string", "fallback", fallback, "auto, gradient, none or a URL");
  expect(
    !sound || numberOfOutputs || canPlayType,
    "sound",
    sound,
    "an <audio>, a <video>, or an AudioNode with an output",
  );
}

/** An element gives only the right ones. */
export function checkNames(plan: Plan): void {
  const known = [
    ...OPTIONS,
    "paused",
    ..."canvas what settings blobs guest file look poster".split(" "),
  ];
  for (const name of plan.element ? [] : Object.keys(plan)) {
    expect(known.includes(name), "name of an option", name, "parameters to be in 'settings'");
  }
}
