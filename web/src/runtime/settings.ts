// Turns what the page has set into the scene's parameters.
import { expect } from "../arguments.js";
import type { Files } from "../library/files.js";
import { isLight } from "../page-style.js";
import { keyOf, type Plan } from "../plan.js";
import type { Param, Value } from "../types.js";
import type { Instance } from "../wasm/instance.js";
import type { Backend } from "./backend.js";
import { isSelector } from "./glass.js";
import { givesBirth, lastingBirths, type MotionPreference } from "./motion.js";
import { nameAt, readParams } from "./params.js";
import { resolve } from "./style-watcher.js";
import { Area, asText, PER_AREA } from "./values.js";

const MOST_DOTS_ON_WEBGL = 5000;

const UNREFLECTED_ATTRIBUTE = /^(class|is|inline|fill|exportparts|item.*|on.*|data_.*|aria_.*)$/;

function isGlobalAttribute(key: string): boolean {
  for (const property in HTMLElement.prototype) {
    if (property.toLowerCase() === key) {
      return true;
    }
  }
  return UNREFLECTED_ATTRIBUTE.test(key);
}

export class Settings {
  readonly params: Param[];
  readonly #plan: Plan;
  readonly #instance: Instance;
  readonly #area: Area;
  readonly #isWebGl: boolean;
  /** The keys of the parameters whose defaults are not their own. */
  readonly #preset: string[];
  readonly #motion: MotionPreference;
  readonly #files?: Files;
  readonly #hasWorker: boolean;
  /** The part of the plan's settings that the scene has accepted. Each change makes a new map. */
  #applied = new Map<string, Value>();
  /** The same, for the last frame that the GPU ran without an error. */
  #proven?: Map<string, Value>;
  /** What the page gave each parameter, and the text that the scene got for it. */
  readonly #values = new Map<Param, { given?: Value; text: string }>();
  #isStarted = false;

  constructor(
    plan: Plan,
    instance: Instance,
    motion: MotionPreference,
    backend: Backend,
    defaults: object = {},
    files?: Files,
  ) {
    this.#area = new Area(plan.canvas);
    this.#isWebGl = backend.name === "webgl";
    this.#motion = motion;
    this.#plan = plan;
    this.#instance = instance;
    this.#files = files;
    this.#hasWorker = "takeInput" in instance.c;
    this.params = readParams(instance);
    const preset = Object.entries(defaults);
    for (const [name, value] of preset as [string, Value][]) {
      const param = this.#find(keyOf(name));
      if (!param) {
        throw instance.lastError();
      }
      param.initial = asText(param, value);
    }
    this.#preset = preset.map(([name]) => keyOf(name));
  }

  /** All that the parameters go by: `u.tint` is also `tint`. */
  get names(): string[] {
    return this.params.flatMap(({ name }) => [name, name.replace(/.*\./, "")]);
  }

  /** The selector that `glass` holds, if it holds one. */
  get glassSelector(): string | undefined {
    const text = this.#applied.get("glass");
    return typeof text === "string" && this.#has("glass_radius") && isSelector(text)
      ? text
      : undefined;
  }

  #has(name: string): boolean {
    return this.params.some((param) => param.name === name);
  }

  #find(key: string): Param | undefined {
    const place = this.#instance.call(this.#instance.c.paramNamed, key);
    const name = place && nameAt(this.#instance, place);
    // An attribute has no letter case, so maxDistance arrives as maxdistance.
    return this.params.find((param) =>
      name ? param.name === name : param.name.replaceAll("_", "") === key,
    );
  }

  // An element also has HTML's attributes, and those of frameworks, which are not plain words.
  #findGiven(key: string): Param | undefined {
    const param = this.#find(key);
    if (param) {
      return param;
    }
    const error = this.#instance.lastError();
    const isOurs = /^(post_\w+|[a-z][a-z\d]*)$/.test(key) || error.message.includes("Did you mean");
    if (
      !this.#plan.element ||
      (this.#plan.settings.has(key) && isOurs && !isGlobalAttribute(key))
    ) {
      throw error;
    }
    return undefined;
  }

  /** What WebGL cannot draw, or could not carry, gives way to the nearest that it can. */
  #backdropText({ name }: Param, text: string): string {
    const word = text.trim().toLowerCase();
    if (name === "simulation" && (word === "cpu" || (this.#isWebGl && word === "gpu"))) {
      // A worker's snapshots come too late for a frame that stands still.
      return this.#plan.isScrubbed ? "inline" : "external";
    }
    if (this.#isWebGl && name === "mode" && word === "fluid") {
      return "flow";
    }
    const isCrowd = this.#isWebGl && name === "count" && Number(word) > MOST_DOTS_ON_WEBGL;
    return isCrowd ? `${MOST_DOTS_ON_WEBGL}` : text;
  }

  #textFor(param: Param, value?: Value): string {
    const { name, type, initial, choices } = param;
    if (type === "file") {
      return value === undefined || value === ""
        ? (value ?? initial)
        : this.#files!.nameOfPage(name, value);
    }
    const asGiven = value === undefined ? value : asText(param, value);
    const given =
      type === "text" ? asGiven : this.#area.fill(param, resolve(this.#plan.canvas, asGiven));
    const isAuto = given
      ? /^\s*auto\s*$/i.test(given)
      : this.#hasWorker && !this.#preset.includes(name);
    if (name === "theme" && choices.includes("light") && isAuto) {
      return isLight(this.#plan.canvas) ? "light" : "dark";
    }
    if (name === "glass" && given && this.#has("glass_radius") && isSelector(given)) {
      return "";
    }
    if (givesBirth(param) && this.#motion.hidesOneShots) {
      return lastingBirths(param, given ?? initial, (key) => {
        const other = this.#find(name.replace(/[a-z]+$/, key));
        return other ? (this.#values.get(other)?.text ?? other.initial) : "";
      });
    }
    // In HTML, an attribute with no value means true.
    const text =
      type === "bool" && given === "" ? "true" : (given ?? this.#area.fill(param, initial)!);
    return this.#hasWorker ? this.#backdropText(param, text) : text;
  }

  /** Checks the plan's settings. Those that are wrong are dropped, so that the next try starts. */
  #readPlan(): void {
    const { settings } = this.#plan;
    const instance = this.#instance;
    const errors: Error[] = [];
    this.#values.clear();
    const keys = [...this.#preset, ...(this.#hasWorker ? ["theme", "simulation"] : [])];
    for (const key of [...keys.filter((key) => !settings.has(key)), ...settings.keys()]) {
      try {
        const param = this.#findGiven(key);
        if (param) {
          const given = settings.get(key);
          const text = this.#textFor(param, given);
          instance.check(instance.call(instance.c.checkValue, param.name, text));
          this.#values.set(param, { given, text });
        }
      } catch (error) {
        settings.delete(key);
        errors.push(error as Error);
      }
    }
    if (errors.length > 0) {
      throw new TypeError(errors.map(({ message }) => message).join(" "));
    }
    for (const param of this.params.filter(givesBirth)) {
      const given = this.#values.get(param)?.given;
      this.#values.set(param, { given, text: this.#textFor(param, given) });
    }
  }

  /** Makes the scene. */
  start(seed: number): void {
    this.#readPlan();
    const texts = [...this.#values].flatMap(([{ name }, { text }]) => [name, text]);
    const instance = this.#instance;
    instance.check(
      instance.withTexts(texts, (_, at) => instance.c.start(seed, at, texts.length / 2)),
    );
    this.#applied = new Map(this.#plan.settings);
    this.#isStarted = true;
  }

  /** Says whether the value started the scene again. */
  #give(param: Param, given?: Value): boolean {
    const before = this.get(param.name);
    const text = this.#textFor(param, given);
    this.write(param.name, text);
    this.#values.set(param, { given, text });
    return !param.live && this.get(param.name) !== before;
  }

  /** Gives the scene the plan's value, and says whether that started it again. */
  apply(key: string): boolean {
    const param = this.#findGiven(key);
    const { settings } = this.#plan;
    expect(
      !settings.has(key) || settings.get(key) !== undefined,
      `value of '${key}'`,
      undefined,
      "null for the default",
    );
    const hasRestarted = !!param && this.#give(param, this.#plan.settings.get(key));
    this.#applied = new Map(this.#applied);
    copyEntry(this.#plan.settings, this.#applied, key);
    return hasRestarted;
  }

  /** Takes a value that was refused out of the plan. */
  revert(key: string): void {
    copyEntry(this.#applied, this.#plan.settings, key);
  }

  /** For a frame that is being sent. Call the result once it has run. */
  onTrial(): () => void {
    const applied = this.#applied;
    return () => (this.#proven = applied);
  }

  /** Takes the changes since the last good frame out of the plan, and says if there were any. */
  revertUnproven(): boolean {
    const [applied, proven = applied] = [this.#applied, this.#proven];
    const keys = [...applied.keys(), ...proven.keys()].filter(
      (key) => applied.get(key) !== proven.get(key),
    );
    keys.forEach((key) => copyEntry(proven, this.#plan.settings, key));
    return keys.length > 0;
  }

  /** Those whose text has changed, though the page has given them nothing new. */
  staleParams(refused: (error: unknown) => void): Param[] {
    const isStale = (param: Param, given: Value | undefined, text: string) => {
      try {
        return !ArrayBuffer.isView(given) && this.#textFor(param, given) !== text;
      } catch (error) {
        refused(error);
        return false;
      }
    };
    return [...this.#values]
      .filter(([param, { given, text }]) => isStale(param, given, text))
      .map(([param]) => param);
  }

  followsArea(param: Param): boolean {
    return PER_AREA.test(this.#values.get(param)?.given as string);
  }

  /** As `apply`, for a stale one. A value that is refused is not tried twice. */
  refresh(param: Param): boolean {
    const value = this.#values.get(param)!;
    value.text = this.#textFor(param, value.given);
    return this.#give(param, value.given);
  }

  dropUnusedFiles(): void {
    const texts = [...this.#values.values()].map(({ text }) => text);
    this.#files?.keepOfPage([...this.#plan.settings.values(), ...this.#applied.values()], texts);
  }

  write(name: string, text: string): void {
    this.#instance.check(this.#instance.call(this.#instance.c.set, name, text));
  }

  get(name: string): string | undefined {
    const param = this.#isStarted ? this.#find(keyOf(name)) : undefined;
    if (!param) {
      return undefined;
    }
    if (givesBirth(param) && this.#motion.hidesOneShots) {
      const given = this.#values.get(param)?.given;
      return given === undefined ? param.initial : asText(param, given);
    }
    const text = this.#instance.heap.text(this.#instance.call(this.#instance.c.get, param.name));
    return this.#hasWorker && text === "external" ? "cpu" : (this.#files?.urlOf(text) ?? text);
  }
}

function copyEntry(from: Map<string, Value>, to: Map<string, Value>, key: string): void {
  const value = from.get(key);
  if (value === undefined) {
    to.delete(key);
  } else {
    to.set(key, value);
  }
}
