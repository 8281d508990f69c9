// The looks that the page has imported, by name.
import type { Look } from "./types.js";

export const looks = new Map<unknown, Look>();

/** It sends an event of each new look's name. */
export const newLooks = new EventTarget();

/** Gives an effect a name, which `scene` then takes. The result is that name as a string, too. */
export function defineLook(look: Look): Look {
  looks.set(look.name, (look = { ...look, toString: () => look.name } as Look));
  newLooks.dispatchEvent(new Event(look.name));
  return look;
}
