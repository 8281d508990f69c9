// Turns what the page has set into the scene's parameters.
import type { Files } from "../library/files.js";
import { type Plan, themeOf } from "../plan.js";
import type { Param } from "../types.js";
import type { Instance } from "../wasm/instance.js";
import { isSelector } from "./glass.js";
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
  readonly #files?: Files;
  readonly #hasWorker: boolean;
  /** The part of the plan's settings that the scene has accepted. */
  #applied = new Map<string, string>();
  #isStarted = false;

  constructor(plan: Plan, instance: Instance, files?: Files) {
    this.#plan = plan;
    this.#instance = instance;
    this.#files = files;
    this.#hasWorker = "takeInput" in instance.c;
    this.params = readParams(instance);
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
    return this.params.find((param) => param.name === name);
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

  #textFor({ name, type, initial, choices }: Param, given?: string): string {
    const word = given?.trim().toLowerCase();
    if (
      name === "theme" &&
      choices.includes("light") &&
      (word ?? (this.#hasWorker && "auto")) === "auto"
    ) {
      return themeOf(this.#plan);
    }
    if (name === "simulation" && this.#hasWorker && (word ?? initial) === "cpu") {
      return "external";
    }
    if (name === "glass" && given && this.#has("glass_radius") && isSelector(given)) {
      return "";
    }
    if (type === "file" && given) {
      this.#files?.ofPage.add(given);
    }
    // In HTML, an attribute with no value means true.
    return type === "bool" && given === "" ? "true" : (given ?? initial);
  }

  /** Makes the scene. */
  start(seed: number): void {
    const { settings } = this.#plan;
    const keys = new Set([...(this.#hasWorker ? ["theme", "simulation"] : []), ...settings.keys()]);
    const texts = [...keys].flatMap((key) => {
      const param = this.#findGiven(key);
      return param ? [param.name, this.#textFor(param, settings.get(key))] : [];
    });
    const instance = this.#instance;
    instance.check(
      instance.withTexts(texts, (_, at) => instance.c.start(seed, at, texts.length / 2)),
    );
    this.#applied = new Map(settings);
    this.#isStarted = true;
  }

  /** Gives the scene the plan's value, and says whether that started it again. */
  apply(key: string): boolean {
    const param = this.#findGiven(key);
    const given = this.#plan.settings.get(key);
    const before = param && this.get(param.name);
    if (param) {
      this.write(param.name, this.#textFor(param, given));
    }
    copyEntry(this.#plan.settings, this.#applied, key);
    return !!param && !param.live && this.get(param.name) !== before;
  }

  /** Takes a value that was refused out of the plan. */
  revert(key: string): void {
    copyEntry(this.#applied, this.#plan.settings, key);
  }

  write(name: string, text: string): void {
    this.#instance.check(this.#instance.call(this.#instance.c.set, name, text));
  }

  get(name: string): string | undefined {
    const address = this.#isStarted && this.#instance.call(this.#instance.c.get, name);
    const text = address ? this.#instance.heap.text(address) : undefined;
    return this.#hasWorker && text === "external" ? "cpu" : text;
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
