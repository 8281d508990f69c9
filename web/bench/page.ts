// Mote's side of the benchmark, in the page.
import { medianTime } from "../../bench/peers/timing.js";
import type { HostExports } from "../src/wasm/exports.js";
import type { WorkCalls } from "../src/wasm/generated/calls.js";
import { Instance } from "../src/wasm/instance.js";

export { showSprites } from "./sprites.js";

export async function timeWasm(name: "delaunay" | "emitter-cpu", count: number): Promise<number> {
  const module = await WebAssembly.compileStreaming(fetch("/wasm/bench.wasm"));
  const instance = await new Instance<HostExports & WorkCalls>().load(module);
  const { prepareDelaunay, triangulate, prepareEmitter, step } = instance.c;
  const [prepare, work] =
    name === "delaunay" ? [prepareDelaunay, triangulate] : [prepareEmitter, step];
  instance.check(prepare(count));
  return medianTime(() => instance.check(work()));
}

let frames = 0;
let frameDrawn = () => {};

export function countFrame(): void {
  frames++;
  frameDrawn();
}

function countCalls<Owner extends object>(owner: Owner, name: keyof Owner): void {
  const original = owner[name] as (...given: unknown[]) => unknown;
  Reflect.set(owner, name, function (this: unknown, ...given: unknown[]) {
    countFrame();
    return original.apply(this, given);
  });
}

/** For a peer that draws in each one. */
export function countAnimationFrames(): void {
  countCalls(window, "requestAnimationFrame");
}

/** Only the frames that it draws count: it skips some while the GPU is behind. */
export async function showLinks(count: number): Promise<void> {
  const element = document.createElement("mote-scene");
  element.addEventListener("frame", countFrame);
  element.setAttribute("mode", "links");
  element.setAttribute("count", String(count));
  document.body.append(element);
  if (!(await element.player?.ready)) {
    throw new Error("The backdrop did not start.");
  }
}

export async function showConfetti(count: number): Promise<void> {
  const url = "/mote/confetti.js";
  const { confetti } = (await import(url)) as typeof import("mote-scene/confetti");
  // It draws in a worker, so the frames are counted by a loop, whose time counts against it.
  const tick = () => {
    countFrame();
    requestAnimationFrame(tick);
  };
  const from = { x: innerWidth / 2, y: innerHeight / 2 };
  void confetti({ from, count, spread: 360, gravity: 0, duration: 600 });
  while (!document.querySelector("mote-overlay")) {
    await new Promise(requestAnimationFrame);
  }
  tick();
}

/** Gives the number of frames so far. */
export function awaitFrames(count: number): Promise<number> {
  const goal = frames + count;
  return new Promise((resolve) => {
    frameDrawn = () => frames >= goal && resolve(frames);
  });
}
