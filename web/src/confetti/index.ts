// mote-scene/confetti
import { prefersStillness } from "../overlay/layer.js";
import { type Burst, type ConfettiOptions, readOptions } from "./options.js";
import { Stage } from "./stage.js";

export type { Anchor } from "../overlay/anchor.js";
export type { Shape } from "./sheet.js";
export type { ConfettiOptions };

let stage: Stage | undefined;
let clearings = 0;

async function fire(burst: Burst): Promise<void> {
  const own = (stage ??= new Stage(() => (stage = undefined)));
  const before = clearings;
  if ((await own.opened) && !own.isClosed && before === clearings) {
    await own.fire(burst);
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
  stage?.clear();
};
