import { expect, expectNumber, expectOptions } from "../arguments.js";
import { type Anchor, anchorOf } from "../overlay/anchor.js";
import type { Motion } from "../types.js";
import { WEB_CONFETTI_MAX_KINDS } from "../wasm/generated/c.js";
import { type Shape, SHAPES } from "./sheet.js";

export interface ConfettiOptions {
  /** An element, a point of the window in CSS pixels, or an event. Default: low in the middle. */
  from?: Anchor;
  /** How many pieces, up to 100,000. Default 120. */
  count?: number;
  /** Where they are aimed, in degrees: 0 is right, and 90 is up. Default 90. */
  angle?: number;
  /** The width of the fan, in degrees, up to 360. Default 70. */
  spread?: number;
  /** Of the fastest, in CSS pixels a second. They get about a third as many pixels far. Default 1400. */
  speed?: number;
  /** How fast they end up falling, in CSS pixels a second; below 0 they rise. Default 190. */
  gravity?: number;
  /** How fast they drift to the right, likewise. Default 0. */
  wind?: number;
  /** Seconds until the last has faded. Default 3.5. */
  duration?: number;
  /** Of a piece, in CSS pixels, up to 100. An emoji is 2.2 times as large. Default 11. */
  size?: number;
  /** Up to 16 CSS colours, which may use the page's variables. */
  colors?: readonly string[];
  /** Default: squares, strips and circles; or none, if there are emoji. */
  shapes?: readonly Shape[];
  /** Each character of a string, or each item of an array, is a kind of piece. */
  emoji?: string | readonly string[];
  /** The same seed gives the same burst. Default: a new one each time. */
  seed?: number;
  /** "auto" fires nothing for a visitor who prefers reduced motion. */
  motion?: Motion;
}

const NUMBERS = {
  count: [120, 0, 100_000],
  angle: [90, -1e6, 1e6],
  spread: [70, 0, 360],
  speed: [1400, 0, 100_000],
  gravity: [190, -10_000, 10_000],
  wind: [0, -10_000, 10_000],
  duration: [3.5, 0.01, 600],
  size: [11, 1, 100],
  seed: [0, 0, 2 ** 32 - 1],
} as const;

const COLORS = ["#ff4d6d", "#ffb703", "#2ec4b6", "#3a86ff", "#9b5de5", "#ff7eb6"];
const MOST_COLORS = 16;

export type Burst = ReturnType<typeof readOptions>;

function expectList(name: string, list: unknown, isItem: (item: string) => unknown, kind: string) {
  expect(Array.isArray(list), `option '${name}'`, list, "an array");
  (list as unknown[]).forEach((item, index) =>
    expect(typeof item === "string" && isItem(item), `option '${name}[${index}]'`, item, kind),
  );
}

function charactersOf(text: string): string[] {
  const segments = [...new Intl.Segmenter().segment(text)];
  return segments.map(({ segment }) => segment).filter((each) => /[^\s,]/.test(each));
}

export function readOptions(options: ConfettiOptions) {
  expectOptions(options, [...Object.keys(NUMBERS), "from", "colors", "shapes", "emoji", "motion"]);
  const { colors = COLORS, emoji: given = [], motion = "auto" } = options;
  const emoji = typeof given === "string" ? charactersOf(given) : given;
  expectList("emoji", emoji, (item) => item.trim(), "a character");
  const { shapes = emoji.length > 0 ? [] : ["square", "strip", "circle"] } = options;
  const names = Object.keys(SHAPES);
  expectList("shapes", shapes, (item) => names.includes(item), `one of ${names.join(", ")}`);
  expectList("colors", colors, (item) => CSS.supports("color", item), "a CSS colour");
  expectNumber("colors.length", colors.length, 1, MOST_COLORS);
  expectNumber(
    "shapes.length + emoji.length",
    shapes.length + emoji.length,
    1,
    WEB_CONFETTI_MAX_KINDS,
  );
  expect(/^(auto|full|reduced)$/.test(motion), "option 'motion'", motion, "auto, full or reduced");

  const numbers = {} as Record<keyof typeof NUMBERS, number>;
  for (const name of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    const [initial, least, most] = NUMBERS[name];
    expectNumber(name, options[name], least, most);
    numbers[name] = options[name] ?? initial;
  }
  const { from = { x: innerWidth / 2, y: 0.7 * innerHeight } } = options;
  return {
    ...numbers,
    seed: (options.seed ?? Math.random() * 2 ** 32) + 1,
    from: anchorOf(from, "from"),
    colors,
    shapes,
    emoji,
    motion,
  };
}
