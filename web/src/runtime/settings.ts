// Turns what the page has set into the scene's parameters.
import type { Files } from "../library/files.js";
import type { PageStyle } from "../page-style.js";
import { keyOf, type Plan } from "../plan.js";
import type { Param } from "../types.js";
import type { Instance } from "../wasm/instance.js";
import { isSelector } from "./glass.js";
import { givesBirth, lastingBirths, type MotionPreference } from "./motion.js";
import { nameAt, readParams } from "./params.js";

const UNREFLECTED_ATTRIBUTE = /^(class|is|inline|exportparts|item.*|on.*|data_.*|aria_.*)$/;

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
  readonly #style: PageStyle;
  readonly #motion: MotionPreference;
  readonly #files?: Files;
  readonly #hasWorker: boolean;
  /** The part of the plan's settings that the scene has accepted. Each change makes a new map. */
  #applied = new Map<string, string>();
  /** The same, for the last frame that the GPU ran without an error. */
  #proven?: Map<string, string>;
  /** What the page gave each parameter, and the text that the scene got for it. */
  readonly #values = new Map<Param, { given?: string; text: string }>();
  #isStarted = false;

  constructor(
    plan: Plan,
    instance: Instance,
    style: PageStyle,
    motion: MotionPreference,
    files?: Files,
  ) {
    this.#style = style;
    this.#motion = motion;
    this.#plan = plan;
    this.#instance = instance;
    this.#files = files;
    this.#hasWorker = "takeInput" in instance.c;
    this.params = readParams(instance);
  }

  /** All that the parameters go by: `u.tint` is also `tint`. */
  get names(): string[] {
    return this.params.flatMap(({ name }) => [name, name.replace(/.*\./, "")]);
  }

  /** The selector that `glass` holds, if it holds one. */
  get glassSelector(): string | undefined {
    const text = this.#applied.get("glass");
    return text && this.#has("glass_radius") && isSelector(text) ? text : undefined;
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

  #textFor(param: Param, asGiven?: string): string {
    const { name, type, initial, choices } = param;
    if (type === "file") {
      return (asGiven && this.#files?.nameOfPage(asGiven)) ?? initial;
    }
    const given = type === "text" ? asGiven : this.#style.resolve(asGiven);
    const word = given?.trim().toLowerCase();
    if (
      name === "theme" &&
      choices.includes("light") &&
      (word ?? (this.#hasWorker && "auto")) === "auto"
    ) {
      return this.#style.scheme;
    }
    if (name === "simulation" && this.#hasWorker && (word ?? initial) === "cpu") {
      return "external";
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
    return type === "bool" && given === "" ? "true" : (given ?? initial);
  }

  /** Checks the plan's settings. Those that are wrong are dropped, so that the next try starts. */
  #readPlan(): void {
    const { settings } = this.#plan;
    const instance = this.#instance;
    const errors: string[] = [];
    this.#values.clear();
    for (const key of new Set([
      ...(this.#hasWorker ? ["theme", "simulation"] : []),
      ...settings.keys(),
    ])) {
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
        errors.push((error as Error).message);
      }
    }
    if (errors.length > 0) {
      throw new Error(errors.join(" "));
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
  #give(param: Param, given?: string): boolean {
    const before = this.get(param.name);
    const text = this.#textFor(param, given);
    this.write(param.name, text);
    this.#values.set(param, { given, text });
    return !param.live && this.get(param.name) !== before;
  }

  /** Gives the scene the plan's value, and says whether that started it again. */
  apply(key: string): boolean {
    const param = this.#findGiven(key);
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
  staleParams(): Param[] {
    return [...this.#values]
      .filter(([param, { given, text }]) => this.#textFor(param, given) !== text)
      .map(([param]) => param);
  }

  /** As `apply`, for a stale one. A value that is refused is not tried twice. */
  refresh(param: Param): boolean {
    const value = this.#values.get(param)!;
    value.text = this.#textFor(param, value.given);
    return this.#give(param, value.given);
  }

  dropUnusedFiles(): void {
    this.#files?.keepOfPage([...this.#plan.settings.values(), ...this.#applied.values()]);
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
      return this.#values.get(param)?.given ?? param.initial;
    }
    const text = this.#instance.heap.text(this.#instance.call(this.#instance.c.get, param.name));
    return this.#hasWorker && text === "external" ? "cpu" : (this.#files?.urlOf(text) ?? text);
  }
}

function copyEntry(from: Map<string, string>, to: Map<string, string>, key: string): void {
  const value = from.get(key);
  if (value === undefined) {
    to.delete(key);
  } else {
    to.set(key, value);
  }
}
