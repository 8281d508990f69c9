// The box of code: a snippet in two forms, and the scene's source files.
import { copyOnClick, make } from "./dom.js";

const FORMS = ["HTML", "With a bundler"];

async function download(path: string): Promise<string> {
  const response = await fetch(`source/${path}`).catch(() => undefined);
  return response?.ok ? response.text() : `${path} could not be downloaded.`;
}

export class CodeBox {
  readonly #tabs: HTMLElement;
  readonly #code: HTMLElement;
  readonly #snippet: (isBundled: boolean) => string;
  #chosen = FORMS[0]!;

  constructor(root: HTMLElement, snippet: (isBundled: boolean) => string) {
    this.#tabs = root.querySelector("#tabs")!;
    this.#code = root.querySelector("code")!;
    this.#snippet = snippet;
    copyOnClick(root.querySelector("#copy")!, this.#code);
  }

  /** `sources` are paths from the repository's root. */
  offer(sources: string[]): void {
    this.#chosen = FORMS.includes(this.#chosen) ? this.#chosen : FORMS[0]!;
    const buttons = [...FORMS, ...sources].map((value) => {
      const onclick = () => {
        this.#chosen = value;
        this.#code.parentElement!.scrollTo(0, 0);
        void this.refresh();
      };
      return make("button", { type: "button", value, onclick }, value.replace(/.*\//, ""));
    });
    this.#tabs.replaceChildren(...buttons);
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const chosen = this.#chosen;
    for (const button of this.#tabs.querySelectorAll("button")) {
      button.ariaPressed = `${button.value === chosen}`;
    }
    const form = FORMS.indexOf(chosen);
    const text = form < 0 ? await download(chosen) : this.#snippet(form > 0);
    if (chosen === this.#chosen) {
      this.#code.textContent = text;
      this.#code.classList.toggle("source", form < 0);
    }
  }
}
