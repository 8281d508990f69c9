// Where in the window something plays.
import { expect } from "../arguments.js";

/** An element's middle; a point in the window, in CSS pixels; or where an event took place. */
export type Anchor = Element | { x: number; y: number } | Event | { nativeEvent: Event };

export interface Box {
  /** Of its middle. */
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A click from the keyboard has no place, so it counts as being on its element. */
export function anchorOf(given: unknown, name: string): Anchor {
  // React wraps its events.
  const event = (Object(given) as { nativeEvent?: unknown }).nativeEvent ?? given;
  if (event instanceof Event) {
    const { clientX, clientY, detail, type, currentTarget, target } = given as MouseEvent;
    const hasPlace = clientX !== undefined && (detail || type !== "click");
    const element = [currentTarget, target].find((each) => each instanceof Element);
    given = hasPlace || !element ? { x: clientX, y: clientY } : element;
  }
  const { x, y, getBoundingClientRect } = Object(given) as Partial<DOMRect & Element>;
  const isAnchor =
    typeof getBoundingClientRect === "function" || (Number.isFinite(x) && Number.isFinite(y));
  expect(isAnchor, `option '${name}'`, given, "an element, an event or { x, y } in CSS pixels");
  return given as Anchor;
}

export function boxOf(anchor: Anchor): Box {
  if (!("getBoundingClientRect" in anchor)) {
    const { x, y } = anchor as DOMPoint;
    return { x, y, width: 0, height: 0 };
  }
  const { x, y, width, height } = anchor.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}
