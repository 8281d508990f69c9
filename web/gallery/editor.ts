// A WGSL editor that marks the line of an error.
import type { Part } from "mote-scene";
import sample from "./sample.wgsl";

const NAME = "editor.wgsl";
const PLACE = /^editor\.wgsl:(\d+)/;
const PAUSE_MS = 350;

export class Editor {
  readonly #text: HTMLTextAreaElement;
  readonly #lines: HTMLElement;
  readonly #verdict: HTMLOutputElement;

  /** `edited` is called once typing has paused. */
  constructor(root: HTMLElement, edited: () => void) {
    this.#text = root.querySelector("textarea")!;
    this.#lines = root.querySelector("#lines")!;
    this.#verdict = root.querySelector("output")!;
    this.#text.value = sample;
    this.#numberLines();
    let timer = 0;
    this.#text.addEventListener("input", () => {
      this.#numberLines();
      clearTimeout(timer);
      timer = window.setTimeout(edited, PAUSE_MS);
    });
    this.#text.addEventListener("scroll", () => {
      this.#lines.style.top = `${-this.#text.scrollTop}px`;
    });
  }

  /** The library entries that "// uses:" lines name, and then the text. */
  get parts(): Part[] {
    const wgsl = this.#text.value;
    const entries =
      wgsl
        .match(/^\/\/ uses:.*/gm)
        ?.join(" ")
        .match(/\w+\/\w+/g) ?? [];
    return [...entries, { name: NAME, wgsl }];
  }

  report(error?: Error): void {
    this.#numberLines();
    const line = Number(PLACE.exec(error?.message ?? "")?.[1]);
    this.#lines.children[line - 1]?.classList.add("wrong");
    this.#verdict.classList.toggle("wrong", !!error);
    this.#verdict.textContent = error?.message ?? "Compiled.";
  }

  #numberLines(): void {
    const lines = this.#text.value.split("\n");
    this.#lines.replaceChildren(...lines.map(() => document.createElement("div")));
  }
}
