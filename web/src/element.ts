import { keyOf } from "./plan.js";
import { Player } from "./player.js";
import type { Motion, What } from "./types.js";

const STYLE =
  ":host{display:block;position:fixed;inset:0;z-index:-1;pointer-events:none}" +
  ":host([inline]){position:relative;z-index:auto;aspect-ratio:16/9;overflow:hidden}" +
  ":host([hidden]){display:none}" +
  "canvas{position:absolute;inset:0;width:100%;height:100%;object-fit:cover}";

const OWN_ATTRIBUTES = ["scene", "seed", "time", "paused", "motion", "inline"];

// WGSL parts have spaces between them. Any other URL is taken whole.
function whatOf(scene: string): What {
  return /\.wgsl$/i.test(scene) ? scene.split(/\s+/) : scene;
}

// A server has no HTMLElement.
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as never);

/** `<mote-scene>`. It sends on its player's `ready` and `error` events, which do not bubble. */
export class MoteSceneElement extends Base {
  #canvas = document.createElement("canvas");
  #observer = new MutationObserver((records) => this.#follow(records));
  #player?: Player;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas);
    this.#canvas.ariaHidden = "true";
  }

  /** While the element is in a document. A new `scene` or `time` makes a new one. */
  get player(): Player | undefined {
    return this.#player;
  }

  /** @internal */
  connectedCallback(): void {
    this.#observer.observe(this, { attributes: true });
    this.#mount();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#observer.disconnect();
    this.#player?.destroy();
    this.#player = undefined;
  }

  #number(name: string): number | undefined {
    return this.hasAttribute(name) ? Number(this.getAttribute(name)) : undefined;
  }

  // Svelte writes paused="false".
  #isPaused(): boolean {
    return (this.getAttribute("paused") ?? "false") !== "false";
  }

  #motion(): Motion {
    return (this.getAttribute("motion") ?? "auto") as Motion;
  }

  #mount(): void {
    this.#player?.destroy();
    const settings = [...this.attributes]
      .filter(({ name }) => !OWN_ATTRIBUTES.includes(name))
      .map(({ name, value }) => [keyOf(name), value] as const);
    const player = (this.#player = new Player({
      element: this,
      canvas: this.#canvas,
      what: whatOf(this.getAttribute("scene")?.trim() ?? "backdrop"),
      settings: new Map(settings),
      seed: this.#number("seed"),
      time: this.#number("time"),
      paused: this.#isPaused(),
      motion: this.#motion(),
    }));
    player.addEventListener("ready", () => this.dispatchEvent(new Event("ready")));
    player.addEventListener("error", (event) => {
      if (!this.dispatchEvent(new ErrorEvent("error", event))) {
        event.preventDefault();
      }
    });
  }

  #follow(records: MutationRecord[]): void {
    const player = this.#player!;
    const names = new Set(records.map(({ attributeName }) => attributeName!));
    for (const name of ["class", "style", "hidden", "inline"]) {
      names.delete(name);
    }
    // After a failure, any change may be the one that mends it.
    if (names.has("scene") || names.has("time") || (names.size && player.state === "fallback")) {
      return this.#mount();
    }
    for (const name of names) {
      if (name === "seed") {
        player.reseed(this.#number(name) ?? 0);
      } else if (name === "motion") {
        player.motion = this.#motion();
      } else if (name === "paused") {
        player[this.#isPaused() ? "pause" : "resume"]();
      } else {
        player.set(name, this.getAttribute(name)).catch((error) => player.fail(error));
      }
    }
  }
}

// Frameworks assign to a property if there is one of that name, and `blur` is also a parameter.
Object.defineProperty(MoteSceneElement.prototype, "blur", {
  get: () => Reflect.get(Base.prototype, "blur") as unknown,
  set(this: HTMLElement, value?: string | null) {
    if (value === undefined || value === null) {
      this.removeAttribute("blur");
    } else {
      this.setAttribute("blur", value);
    }
  },
});

declare global {
  interface HTMLElementTagNameMap {
    "mote-scene": MoteSceneElement;
  }
}
