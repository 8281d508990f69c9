// The element's properties, each of which stands for an attribute.
import { keyOf } from "./plan.js";

type Value = string | number | boolean;

const FLAGS = ["paused", "inline"];

/** Text as the number or boolean that it spells, if it does. */
function valueOf(text?: string | null): Value | undefined {
  return /^(true|false|-?\d+(\.\d+)?)$/.test(text ?? "")
    ? (JSON.parse(text!) as Value)
    : (text ?? undefined);
}

export function writeAttribute(element: HTMLElement, key: string, value?: Value | null): void {
  const name =
    element.getAttributeNames().find((name) => keyOf(name) === key) ?? key.replaceAll("_", "-");
  const isFlag = FLAGS.includes(key);
  if (value === undefined || value === null || (isFlag && String(value) === "false")) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, isFlag ? "" : String(value));
  }
}

/** Adds `max_distance` and `maxDistance`. A value that one was given beforehand now counts. */
export function addProperty(
  element: HTMLElement,
  name: string,
  read: () => string | null | undefined,
): void {
  const key = keyOf(name);
  const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  for (const property of [name, camel]) {
    const early = Object.getOwnPropertyDescriptor(element, property);
    if (!early?.set && !(property in Object.getPrototypeOf(element))) {
      Object.defineProperty(element, property, {
        configurable: true,
        // Svelte writes paused="false".
        get: () => (FLAGS.includes(key) ? (read() ?? "false") !== "false" : valueOf(read())),
        set: (value: Value) => writeAttribute(element, key, value),
      });
      if (early) {
        writeAttribute(element, key, early.value as Value);
      }
    }
  }
}
