import type GUI from "lil-gui";
import type { Player } from "mote-scene";
import { capitalised, CATALOGUE, EDITOR, type Entry } from "./catalogue.js";
import { Editor } from "./editor.js";
import { makePanel } from "./panel.js";
import { Stage } from "./stage.js";

const REPLAY_MS = 3500;

const find = (selector: string) => document.querySelector<HTMLElement>(selector)!;
const root = document.documentElement;
const stage = new Stage(find("#stage"));
const editor = new Editor(find("#editor"), () => void play());

let entry: Entry;
let settings: Record<string, string> = {};
let playing: string | undefined; // the scene that is on show
let panel: GUI | undefined;
let replay: number | undefined;

function link(target: Entry, text: string, isCurrent: boolean): HTMLAnchorElement {
  return Object.assign(document.createElement("a"), {
    href: `#${target.name}`,
    textContent: text,
    ariaCurrent: isCurrent ? "page" : null,
  });
}

function writeSnippet(): void {
  const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const attributes = Object.entries({ scene: entry.scene, ...settings })
    .map(([name, text]) => ` ${name}="${escaped(text)}"`)
    .join("");
  find("#snippet code").textContent =
    `<script type="module" src="mote/index.js"></script>\n<mote-scene${attributes}></mote-scene>`;
  find("#copy").textContent = "Copy";
}

function report(error?: Error): void {
  const lacksGpu = error?.name === "NotSupportedError";
  root.classList.toggle("fallback", lacksGpu);
  if (entry === EDITOR) {
    return editor.report(error);
  }
  find("#notice").hidden = !error;
  find("#notice").textContent = lacksGpu
    ? "This browser has no WebGPU, so it shows the gradient that such visitors get."
    : (error?.message ?? "");
}

function showPanel(player: Player): void {
  panel?.destroy();
  panel = makePanel(find("#panel"), player, {
    changed(name, text) {
      settings[name] = text;
      writeSnippet();
      report();
    },
    refused: report,
  });
  panel.open(!matchMedia("(max-width: 760px)").matches);
}

async function play(): Promise<void> {
  const { scene } = entry;
  const theme: Record<string, string> = scene === "backdrop" ? { theme: root.dataset.theme! } : {};
  playing = undefined;
  clearInterval(replay);
  const what = entry === EDITOR ? editor.parts : scene;
  const player = await stage.show(what, { ...entry.settings, ...theme }, report);
  if (player) {
    playing = scene;
    replay = entry.playsOnce ? window.setInterval(() => player.reseed(), REPLAY_MS) : undefined;
    root.classList.toggle("own-glass", scene === "backdrop");
    followTheme();
    showPanel(player);
    report();
  }
}

function followTheme(): void {
  if (entry.scene === "backdrop") {
    stage.player?.set("theme", root.dataset.theme!).catch(() => {}); // the last scene may have none
  }
}

function route(): void {
  entry = CATALOGUE.find(({ name }) => `#${name}` === location.hash) ?? CATALOGUE[0]!;
  const firsts = CATALOGUE.filter(({ group }, index) => group !== CATALOGUE[index - 1]?.group);
  const fellows = CATALOGUE.filter(({ group }) => group === entry.group);
  find("#groups").replaceChildren(
    ...firsts.map((first) => link(first, first.group, first.group === entry.group)),
  );
  find("#entries").replaceChildren(
    ...fellows.map((fellow) => link(fellow, capitalised(fellow.name), fellow === entry)),
  );
  find("#title").textContent = entry.title;
  find("#description").textContent = entry.description;
  find("#showcase").hidden = entry === EDITOR;
  find("#editor").hidden = entry !== EDITOR;

  // The backdrop fades between its modes by itself.
  if (playing === "backdrop" && entry.scene === "backdrop") {
    Object.assign(settings, entry.settings);
    stage.player!.set("mode", settings.mode!).catch(report);
  } else {
    settings = { ...entry.settings };
    panel?.destroy();
    panel = undefined;
    void play();
  }
  writeSnippet();
}

find("#theme").addEventListener("click", () => {
  root.dataset.theme = root.dataset.theme === "light" ? "dark" : "light";
  followTheme();
});

find("#copy").addEventListener("click", () => {
  navigator.clipboard
    .writeText(find("#snippet code").textContent)
    .then(() => (find("#copy").textContent = "Copied"), report);
});

root.dataset.theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
addEventListener("hashchange", route);
route();
