import type GUI from "lil-gui";
import type { Look, Player, What } from "mote-scene";
import { type BuiltLook, capitalised, catalogueOf, EDITOR, type Entry } from "./catalogue.js";
import { CodeBox } from "./code.js";
import { copyOnClick, find } from "./dom.js";
import { Editor } from "./editor.js";
import { isOffered, makePanel } from "./panel.js";
import { Rail } from "./rail.js";
import { elementSnippet, shaderSnippet } from "./snippet.js";
import { Stage } from "./stage.js";

/** From the build. */
declare const LOOKS: BuiltLook[];

const CATALOGUE = catalogueOf(LOOKS);
const REST_SECONDS = 0.5; // before an effect that has ended plays again

const root = document.documentElement;
const stage = new Stage(find("#stage"));
const rail = new Rail(find("#rail"), CATALOGUE);
const editor = new Editor(find("#editor"), () => void play());
const code = new CodeBox(find("#code"), (isBundled) =>
  entry === EDITOR
    ? shaderSnippet(editor.parts, settings, isBundled)
    : elementSnippet(entry, settings, isBundled),
);

let entry: Entry;
/** Those that the visitor has changed, and the scene has accepted. */
let settings: Record<string, string> = {};
let panel: GUI | undefined;
let isPanelOpen = matchMedia("(min-width: 1200px)").matches;
let plays = 0;

function report(error?: Error): void {
  if (entry === EDITOR) {
    return editor.report(error);
  }
  find("#notice").textContent =
    error?.name === "NotSupportedError"
      ? "This scene needs WebGPU, which this browser lacks. You see what such a visitor would."
      : (error?.message ?? "");
}

function remember(): void {
  const query = new URLSearchParams(settings).toString();
  history.replaceState(null, "", `#${entry.name}${query && "?"}${query}`);
  void code.refresh();
}

async function change(
  player: Player,
  name: string,
  value: string | number | boolean,
): Promise<void> {
  try {
    await player.set(name, value);
    if (player === stage.player) {
      settings[name] = player.get(name) ?? "";
      remember();
    }
  } catch (error) {
    report(error as Error);
  }
}

async function load({ name, scene, isLook }: Entry): Promise<What> {
  return isLook
    ? ((await import(`mote-scene/looks/${name}.js`)) as { default: Look }).default
    : scene;
}

function followTheme(): void {
  const player = stage.player;
  if (!settings.theme && player?.params.some(({ name }) => name === "theme")) {
    player.set("theme", root.dataset.theme!).catch(report);
  }
}

/** Anyone can write an address, so it sets only what the panel could, and names no file. */
async function restore(player: Player, wanted: URLSearchParams): Promise<void> {
  const params = player.params.filter((param) => isOffered(param) && param.type !== "file");
  const given = params.filter(({ name }) => wanted.has(name));
  await Promise.all(given.map(({ name }) => change(player, name, wanted.get(name)!)));
}

async function play(wanted = new URLSearchParams(settings)): Promise<void> {
  const [turn, { seconds, scene }] = [++plays, entry];
  const what = entry === EDITOR ? editor.parts : await load(entry);
  const theme = /^(backdrop|dots)$/.test(scene) && { theme: root.dataset.theme! };
  const start = { ...entry.settings, ...entry.preview, ...theme };
  const player = turn === plays && (await stage.show(what, start, report, entry === EDITOR));
  if (!player || turn !== plays) {
    return;
  }
  settings = {};
  report();
  await restore(player, wanted);
  if (turn !== plays) {
    return;
  }
  player.addEventListener("frame", () => {
    if (seconds && player.time > seconds + REST_SECONDS) {
      player.reseed();
    }
  });
  followTheme();
  panel?.destroy();
  panel = makePanel(find("#panel"), player, entry.uniforms ?? [], (name, value) => {
    report();
    void change(player, name, value);
  });
  panel
    .open(isPanelOpen)
    .onOpenClose((gui) => (isPanelOpen = gui === panel ? !gui._closed : isPanelOpen));
  void code.refresh();
}

function route(): void {
  const [, name, query] = /^#?([^?]*)\??(.*)/.exec(location.hash)!;
  entry = CATALOGUE.find((each) => each.name === name) ?? CATALOGUE[0]!;
  settings = {};
  panel?.destroy();
  panel = undefined;
  rail.mark(entry);
  document.title = `${capitalised(entry.name)} · Mote: GPU particles and generative backgrounds`;
  find("#title").textContent = capitalised(entry.name);
  find("#description").textContent = `${entry.description}.`;
  find("#notice").textContent = "";
  find("#guide").setAttribute("href", `manual/docs/${entry.manual}.html`);
  find("#editor").hidden = entry !== EDITOR;
  code.offer(entry.sources);
  play(new URLSearchParams(query)).catch(report);
}

find("#theme").addEventListener("click", () => {
  root.dataset.theme = root.dataset.theme === "light" ? "dark" : "light";
  followTheme();
});

find("#confetti").addEventListener("click", () => {
  import("mote-scene/confetti")
    .then(({ confetti }) => confetti({ from: find("#confetti"), angle: 240, spread: 110 }))
    .catch(report);
});

copyOnClick(find("#install button"), find("#install code"));
root.dataset.theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
addEventListener("hashchange", route);
route();
