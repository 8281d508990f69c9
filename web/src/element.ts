import { keyOf, type Options, type Plan } from "./plan.js";
import { Player } from "./player.js";
import { addProperty, writeAttribute } from "./properties.js";
import type { Look, Motion } from "./types.js";

const STYLE =
  ":host{display:block;position:fixed;inset:0;z-index:-1;pointer-events:none}" +
  ":host([inline]){position:relative;z-index:auto;aspect-ratio:16/9;overflow:hidden}" +
  ":host([fill=parent]){position:absolute;border-radius:inherit;overflow:hidden}" +
  ":host([hidden]){display:none}" +
  "canvas{position:absolute;inset:0;width:100%;height:100%;object-fit:cover}";

// It has no specificity, so any rule of the page's wins.
const PARENT_STYLE = ":where(:has(>mote-scene[fill=parent])){position:relative;isolation:isolate}";

const OPTIONS = ["seed", "time", "paused", "motion", "fallback"];
const OWN_ATTRIBUTES = [...OPTIONS, "scene", "inline"];
const STAND_IN_PARAMS = ["background", "theme", "palette", "dark_background", "light_background"];

const styledRoots = new WeakSet<Node>();

// A server has no HTMLElement.
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as never);

/** `<mote-scene>`. It sends on its player's events, which do not bubble. */
export class MoteSceneElement extends Base {
  /** Each of the scene's parameters is a property. */
  [parameter: string]: unknown;
  declare scene: string | Look | undefined;
  declare seed: number | undefined;
  declare time: number | undefined;
  declare motion: Motion | undefined;
  declare fallback: string | undefined;
  declare paused: boolean;
  declare inline: boolean;
  declare onready: ((event: Event) => void) | undefined;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #observer = new MutationObserver((records) => this.#follow(records));
  /** The attributes, as the plan last had them. */
  #followed = new Map<string, string>();
  #document?: Document;
  #plan?: Plan; // outlives its player, and with it what `set` was given
  #player?: Player;

  constructor() {
    super();
    for (const name of OWN_ATTRIBUTES) {
      addProperty(this, name, () => this.getAttribute(name));
    }
    this.expose(STAND_IN_PARAMS);
  }

  /** While the element is in a document. A new `scene` makes a new one. */
  get player(): Player | undefined {
    this.#follow();
    return this.isConnected ? this.#player : undefined;
  }

  /** @internal */
  expose(names: string[]): void {
    for (const name of names) {
      addProperty(this, name, () => this.player?.get(name) ?? this.#attributes().get(keyOf(name)));
    }
    this.#follow();
  }

  /** @internal */
  connectedCallback(): void {
    // A style sheet belongs to one document.
    if (this.#document !== this.ownerDocument && this.ownerDocument.defaultView) {
      this.#stop();
      this.#document = this.ownerDocument;
      const canvas = this.#document.createElement("canvas");
      canvas.ariaHidden = "true";
      canvas.part = "canvas";
      this.#root.replaceChildren(canvas);
      this.#root.adoptedStyleSheets = [this.#sheetOf(STYLE)];
    }
    if (this.#player) {
      this.#player.change("style");
    } else if (this.#document && this.isConnected) {
      this.#observer.observe(this, { attributes: true });
      this.#mount(this.#plan);
    }
    this.#follow();
  }

  /** @internal */
  disconnectedCallback(): void {
    // A move is a removal too, and the scene plays through it.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  #sheetOf(text: string): CSSStyleSheet {
    const sheet = new this.#document!.defaultView!.CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  }

  #stop(): void {
    this.#observer.disconnect();
    this.#player?.destroy();
    this.#player = undefined;
  }

  #attributes(): Map<string, string> {
    return new Map([...this.attributes].map(({ name, value }) => [keyOf(name), value]));
  }

  #option(key: string): unknown {
    const text = this.#followed.get(key);
    return key === "paused" ? this.paused : text && /seed|time/.test(key) ? +text : text;
  }

  #mount(plan?: Omit<Plan, "canvas">): void {
    if (!plan) {
      const given = (this.#followed = this.#attributes());
      const scene = given.get("scene")?.trim() ?? "backdrop";
      plan = {
        ...(Object.fromEntries(OPTIONS.map((key) => [key, this.#option(key)])) as Options),
        element: this,
        what: scene,
        settings: new Map([...given].filter(([key]) => !OWN_ATTRIBUTES.includes(key))),
        blobs: new Map(),
      };
    }
    this.#player?.destroy();
    this.#plan = { ...plan, canvas: this.#root.firstChild as HTMLCanvasElement };
    this.#player = new Player(this.#plan);
  }

  /** Acts on the attributes in the records, and on any that changed while nothing watched. */
  #follow(records = this.#observer.takeRecords()): void {
    const player = this.#player;
    if (!player) {
      return;
    }
    const [before, now] = [this.#followed, this.#attributes()];
    const keys = new Set([
      ...records.map(({ attributeName }) => keyOf(attributeName!)),
      ...[...before.keys(), ...now.keys()].filter((key) => before.get(key) !== now.get(key)),
    ]);
    const root = this.getRootNode() as Document;
    if (now.has("fill") && this.isConnected && !styledRoots.has(root)) {
      styledRoots.add(root);
      root.adoptedStyleSheets.push(this.#sheetOf(PARENT_STYLE));
    }
    this.#followed = now;
    if (keys.has("scene")) {
      return this.#mount();
    }
    const give = async (key: string) =>
      OPTIONS.includes(key)
        ? player.change(key, this.#option(key))
        : /^(class|style|hidden|inline)$/.test(key)
          ? player.change("style")
          : player.set(key, now.get(key) ?? null);
    keys.forEach((key) => void give(key).catch((error) => player.report(error)));
  }
}

// Frameworks assign to a property if there is one of that name, and `blur` is also a parameter.
Object.defineProperty(MoteSceneElement.prototype, "blur", {
  get: () => Reflect.get(Base.prototype, "blur") as unknown,
  set(this: HTMLElement, value?: number | string | null) {
    writeAttribute(this, "blur", value);
  },
});

declare global {
  interface HTMLElementTagNameMap {
    "mote-scene": MoteSceneElement;
  }
}
