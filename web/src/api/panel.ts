import type { Param } from "../types.js";
import { record, refuse } from "../wasm/arguments.js";
import { Post } from "./post.js";
import { Scene } from "./scene.js";
import { Shader } from "./shader.js";

const WIDEST_SLIDER = 1000;

const STYLE = `:host{position:fixed;top:12px;right:12px;z-index:1000}
details{width:280px;max-height:80vh;overflow:auto;padding:10px 14px;border-radius:10px;
background:#14141ce6;color:#e6e6f0;font:12px system-ui;color-scheme:dark;accent-color:#8fa8ff}
summary{font-weight:600;cursor:pointer}
label{display:flex;gap:8px;align-items:center;margin-top:7px}
span{flex:0 0 105px;overflow:hidden;text-overflow:ellipsis}
input,select{flex:1;min-width:0;height:20px;box-sizing:border-box;margin:0;padding:0 4px;border:0;
border-radius:4px;background:#2c2c3a;color:inherit;font:inherit}
[type=range]{flex:1.6;padding:0}[type=checkbox]{flex:none}
output{display:block;color:#ff9a9a;padding-top:6px}`;

export interface PanelOptions {
  title?: string;
  /** By default, it floats at the top right of the window. */
  parent?: HTMLElement;
  /** Sliders for these: `{ speed: [0, 5] }`. */
  ranges?: Record<string, readonly [least: number, most: number]>;
  /** Only these parameters. */
  only?: readonly string[];
}

export interface Panel extends Disposable {
  element: HTMLElement;
  dispose(): void;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: object,
  ...children: (Node | string)[]
) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const hexOf = (channels: number[]) =>
  `#${channels
    .slice(0, 3)
    .map((each) => (256 + Math.round(255 * Math.min(Math.max(each, 0), 1))).toString(16).slice(1))
    .join("")}`;

function controlsOf(
  { type, choices, range, width }: Param,
  value: string,
): (HTMLInputElement | HTMLSelectElement)[] {
  if (type === "choice") {
    return [
      make("select", {}, ...choices.map((word) => new Option(word, word, false, word === value))),
    ];
  }
  if (type === "bool") {
    return [make("input", { type: "checkbox", checked: value === "true" })];
  }
  const text = make("input", { value });
  if (type === "color" && /^#\w{6}$/.test(value)) {
    return [make("input", { type: "color", value }), text];
  }
  const [min = 0, max = Infinity] = range ?? [];
  const step = type === "int" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
  const slides = (type === "int" || type === "float") && width === 1 && max - min <= WIDEST_SLIDER;
  return slides ? [make("input", { type: "range", min, max, step, value }), text] : [text];
}

/** Shows controls for a scene's parameters, a shader's uniforms or the settings of post effects. */
export function showPanel(subject: Scene | Shader | Post, options: PanelOptions = {}): Panel {
  if (!(subject instanceof Scene || subject instanceof Shader || subject instanceof Post)) {
    refuse("subject", subject, "a Scene, a Shader or a Post");
  }
  const { title = "Settings", parent, ranges = {}, only } = record(options);
  const tuned = subject as {
    get(name: string): string | number[];
    set(name: string, value: unknown): unknown;
  };
  const message = make("output", {});

  const rowOf = (param: Param) => {
    const { name, type } = param;
    const read = () => {
      const value = tuned.get(name);
      return typeof value === "string"
        ? value
        : type === "color"
          ? hexOf(value)
          : value.map((each) => +each.toPrecision(6)).join(", ");
    };
    const controls = controlsOf(
      { ...param, range: (ranges[name] as Param["range"]) ?? param.range },
      read(),
    );
    const change = async (control: HTMLInputElement) => {
      const { value, checked } = control;
      const numbers = value
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(Number);
      const isNumbers = !(subject instanceof Scene) && (type === "int" || type === "float");
      try {
        await tuned.set(
          name,
          type === "bool"
            ? checked
            : !isNumbers
              ? value
              : numbers.some(isNaN)
                ? refuse(name, value, "numbers")
                : numbers.length === 1
                  ? numbers[0]
                  : numbers,
        );
        controls.forEach((other) => other === control || (other.value = read()));
        message.value = "";
      } catch (error) {
        message.value = (error as Error).message;
      }
    };
    for (const control of controls as HTMLInputElement[]) {
      // Half-typed text is not a value, and a parameter that is not live starts the scene again.
      control.addEventListener(
        param.live && control.type !== "text" ? "input" : "change",
        () => void change(control),
      );
      control.ariaLabel = name;
    }
    return make("label", { title: `${name}: ${param.help}` }, make("span", {}, name), ...controls);
  };

  const rows = subject.params.filter(({ name }) => only?.includes(name) ?? true).map(rowOf);
  const element = make("div", {});
  const root = element.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.append(make("details", { open: true }, make("summary", {}, title), ...rows, message));
  element.style.position = parent ? "static" : "";
  (parent ?? document.body).append(element);
  const dispose = () => element.remove();
  subject.core.life.signal.addEventListener("abort", dispose);
  return { element, dispose, [Symbol.dispose]: dispose };
}
