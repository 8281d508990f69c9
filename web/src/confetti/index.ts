// mote-scene/confetti
import { prefersStillness } from "../overlay/layer.js";
import { type Burst, type ConfettiOptions, readOptions } from "./options.js";
import { Stage } from "./stage.js";

export type { Anchor } from "../overlay/anchor.js";
export type { Shape } from "./sheet.js";
export type { ConfettiOptions };

let opening: Promise<Stage | undefined> | undefined;
let clearings = 0;

async function fire(burst: Burst): Promise<void> {
  const before = clearings;
  const forget = () => (opening = undefined);
  opening ??= Stage.open(forget);
  opening.catch(forget); // a download that failed is tried again
  const stage = await opening;
  if (before === clearings) {
    await stage?.fire(burst);
  }
}

/**
 * Fires a burst over the page. It resolves when the last piece has gone: at once on a server, or
 * for a visitor who prefers reduced motion. Wrong options throw a TypeError.
 */
export function confetti(options: ConfettiOptions | Event = {}): Promise<void> {
  if (typeof document === "undefined") {
    return Promise.resolve();
  }
  // As a listener, it is given the event.
  const isEvent = options instanceof Event || "nativeEvent" in Object(options);
  const burst = readOptions(isEvent ? { from: options as Event } : options);
  return prefersStillness(burst.motion) ? Promise.resolve() : fire(burst);
}

/** Removes every piece. */
confetti.clear = (): void => {
  clearings++;
  opening?.then(
    (stage) => stage?.clear(),
    () => {},
  );
};
