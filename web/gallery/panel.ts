// A lil-gui panel, made from a scene's parameter table.
import GUI, { type Controller } from "lil-gui";
import type { Param, Player } from "mote-scene";

// Each mode has its own entry, and as an attribute, `seed` is the element's.
const HIDDEN = /^(mode|seed)$/;
const WIDEST_SLIDER = 1000;

function addControl(folder: GUI, param: Param, text: string): Controller {
  const { type, choices, range, width } = param;
  if (type === "choice") {
    const offered = choices.filter((choice) => choice !== "external");
    return folder.add({ value: text }, "value", offered);
  }
  if (type === "bool") {
    return folder.add({ value: text === "true" }, "value");
  }
  if (type === "color" && /^#\w{6}$/.test(text)) {
    return folder.addColor({ value: text }, "value");
  }
  if ((type === "float" || type === "int") && width === 1 && choices.length === 0) {
    const [least, most] = range && range[1] - range[0] <= WIDEST_SLIDER ? range : [];
    return folder.add(
      { value: Number(text) },
      "value",
      least,
      most,
      type === "int" ? 1 : undefined,
    );
  }
  return folder.add({ value: text }, "value");
}

export function isOffered({ name }: Param): boolean {
  return !HIDDEN.test(name);
}

/** Those that most visitors want stand first, in no folder. */
function isMain({ name }: Param, uniforms: string[]): boolean {
  return ["palette", "text", ...uniforms].includes(name.replace(/.*\./, ""));
}

export function makePanel(
  container: HTMLElement,
  player: Player,
  uniforms: string[],
  change: (name: string, value: string | number | boolean) => void,
): GUI {
  // Its types ask for a number in place of false.
  const gui = new GUI({ container, title: "Settings", closeFolders: true, touchStyles: 0 });
  const folders = new Map([["", gui]]);
  const offered = player.params.filter(isOffered);
  const main = offered.filter((param) => isMain(param, uniforms));
  for (const param of new Set([...main, ...offered])) {
    const [, owner = "", label = ""] = /^(?:u\.|(post|look|.*(?=\.))[._])?(.*)$/.exec(param.name)!;
    const group = main.includes(param) ? "" : owner || (main.length > 1 ? "more" : "");
    if (!folders.has(group)) {
      folders.set(group, gui.addFolder(group));
    }
    const control = addControl(folders.get(group)!, param, player.get(param.name)!);
    const set = (value: string | number | boolean) => change(param.name, value);
    control.name(label.replaceAll("_", " "));
    control.domElement.title = param.help;
    // Half-typed text is not a value, and a parameter that is not live starts the scene again.
    const isTyped = control.domElement.classList.contains("lil-string");
    control[param.live && !isTyped ? "onChange" : "onFinishChange"](set);
  }
  gui.add({ reseed: () => player.reseed() }, "reseed").name("Start again");
  return gui;
}
