// The thumbnails. They are one stop for Tab, and the arrow keys move between them.
import { capitalised, type Entry } from "./catalogue.js";
import { make } from "./dom.js";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function linkTo({ name }: Entry): HTMLAnchorElement {
  const picture = make("img", {
    loading: "lazy",
    src: `thumbnails/${name}.webp`,
    alt: "",
    width: 320,
    height: 180,
  });
  return make("a", { href: `#${name}` }, picture, capitalised(name));
}

export class Rail {
  readonly #links: Map<Entry, HTMLAnchorElement>;

  constructor(root: HTMLElement, entries: Entry[]) {
    this.#links = new Map(entries.map((entry) => [entry, linkTo(entry)]));
    for (const name of new Set(entries.map(({ group }) => group))) {
      const links = [...this.#links]
        .filter(([{ group }]) => group === name)
        .map(([, link]) => link);
      root.append(make("h2", {}, name), ...links);
    }
    root.addEventListener("keydown", (event) => {
      const links = [...root.querySelectorAll("a")];
      const step = event.altKey || event.metaKey ? undefined : STEPS[event.key];
      if (step) {
        event.preventDefault();
        links[links.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
      }
    });
  }

  mark(current: Entry): void {
    for (const [entry, link] of this.#links) {
      link.ariaCurrent = entry === current ? "page" : null;
      link.tabIndex = entry === current ? 0 : -1;
    }
    // Scrolling it into view would also move where Tab starts from.
    const link = this.#links.get(current)!;
    const root = link.parentElement!;
    const [box, room] = [link.getBoundingClientRect(), root.getBoundingClientRect()];
    if (
      box.top < room.top ||
      box.bottom > room.bottom ||
      box.left < room.left ||
      box.right > room.right
    ) {
      root.scrollBy(
        box.x - room.x - (room.width - box.width) / 2,
        box.y - room.y - (room.height - box.height) / 2,
      );
    }
  }
}
