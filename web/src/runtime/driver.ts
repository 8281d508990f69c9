// Keeps a player's scene running: starts its sessions, and starts again after a loss or a change.
import { decodeText, download } from "../download.js";
import { type Host, type Options, type Plan, viewOf } from "../plan.js";
import type { Param, State } from "../types.js";
import { announce, showState, tellReactOfErrors } from "./announce.js";
import { checkNames, checkOptions } from "./options.js";
import { Session } from "./session.js";
import { StyleWatcher } from "./style-watcher.js";
import { movesOnWebGl, namesEffectFile, posterOfPalette } from "./what.js";

const MOST_LOSSES = 3; // in a row
const STEADY_MS = 10_000; // a device that has lasted this long ends the row

const FALLBACK = /^\s*(?:(auto|gradient|none)(?:\s+|$))?(.*)/is;

export class Driver {
  readonly #plan: Plan;
  readonly #host: Host;
  readonly #life: AbortSignal;
  readonly #style: StyleWatcher;
  /** The `blob:` URLs that settings have held. An effect's own are kept for good. */
  readonly #settingsBlobs = new Set<string>();
  #run?: AbortController;
  #session?: Session;
  #failure?: Error;
  #losses = 0;

  constructor(plan: Plan, host: Host, life: AbortSignal) {
    this.#plan = plan;
    this.#host = host;
    this.#life = life;
    this.#style = new StyleWatcher(plan.canvas, life, () => host.change("style"));
    life.addEventListener("abort", () => {
      this.#run?.abort();
      showState(plan);
    });
    const view = viewOf(plan.canvas);
    if (view !== window) {
      // An iframe goes without telling its elements.
      const leave = (event: PageTransitionEvent) => event.persisted || host.destroy();
      view.addEventListener("pagehide", leave, { signal: life });
    }
    tellReactOfErrors(plan, life);
    plan.blobs.forEach((_, url) => this.#settingsBlobs.add(url));
    void this.#start();
    try {
      checkNames(plan);
    } catch (error) {
      host.report(error);
    }
  }

  get backend() {
    return this.#session?.backend?.name;
  }

  get params(): Param[] | undefined {
    return this.#session?.settings?.params;
  }

  get time(): number | undefined {
    return this.#session?.frames?.time;
  }

  get duration(): number | undefined {
    return this.#session?.frames?.duration;
  }

  get(name: string): string | undefined {
    return this.#session?.settings?.get(name);
  }

  check(options: Options): void {
    checkOptions(options);
  }

  /** The plan has a new value for that option. */
  follow(name: string): void {
    const isNewScene = name === "look" || (name === "fallback" && this.backend !== "webgpu");
    if (isNewScene) {
      return void this.#start();
    }
    if (/seed|time|motion/.test(name) && this.#retry()) {
      return;
    }
    const { time } = this.#plan;
    if (this.#failure) {
      this.#repaint();
    }
    this.#session?.wake();
    if (name === "time" && time !== undefined) {
      void this.#session?.seek(time);
    } else if (/seed|time/.test(name)) {
      this.#session?.reseed();
    }
  }

  /** The plan has a new value for that setting. */
  async apply(key: string): Promise<void> {
    this.#readSettings();
    try {
      if (this.#session?.isOutgrown) {
        await this.#start();
      } else if (!this.#retry()) {
        await this.#session?.apply(key);
      } else if (!(await this.#host.ready) && this.#failure) {
        throw this.#failure;
      }
    } finally {
      this.#readSettings();
    }
  }

  async seek(time: number): Promise<void> {
    checkOptions({ time: time ?? NaN });
    await this.#session?.seek(time);
  }

  /** After a failure, any change may be the one that mends it. */
  #retry(): boolean {
    const canRetry = !!this.#failure && this.#failure.name !== "NotSupportedError";
    if (canRetry) {
      this.#losses = 0;
      void this.#start();
    }
    return canRetry;
  }

  #readSettings(): void {
    const { settings, blobs } = this.#plan;
    const values = [...settings.values()];
    for (const url of this.#settingsBlobs) {
      if (!values.includes(url)) {
        [blobs, this.#settingsBlobs].forEach((each) => each.delete(url));
      }
    }
    blobs.forEach((_, url) => values.includes(url) && this.#settingsBlobs.add(url));
    this.#style.watch(values);
    this.#repaint();
  }

  /** An effect file says what its background is, so it is read even if nothing can show it. */
  async #readEffect(): Promise<void> {
    const plan = this.#plan;
    if (namesEffectFile(plan.what)) {
      plan.file = download(plan.what, plan.blobs, this.#life);
      try {
        plan.effect = JSON.parse(decodeText(await plan.file)) || false;
      } catch {
        plan.effect = false; // it is no effect, or the session reports what is wrong with it
      }
      this.#repaint();
    }
  }

  #repaint(): void {
    if (!this.#life.aborted) {
      this.#enter(this.#host.state);
    }
  }

  #enter(state: State): void {
    const plan = this.#plan;
    const [, word, given] = FALLBACK.exec(String(plan.fallback ?? ""))!;
    const url = given!.trim();
    const poster = url ? `url(${JSON.stringify(url)}) center/cover` : posterOfPalette(plan);
    plan.poster = state === "fallback" && !/none/i.test(word!) ? poster : "";
    showState(plan, state);
    this.#host.enter(state);
  }

  #stop(state: State): void {
    this.#run?.abort();
    this.#session = this.#failure = undefined;
    this.#enter(state);
  }

  async #start(): Promise<void> {
    const [plan, host] = [this.#plan, this.#host];
    this.#stop("starting");
    this.#readSettings();
    const read = this.#readEffect();
    const { signal } = (this.#run = new AbortController());
    const startedAt = performance.now();
    const failed = (cause: unknown, deviceWasLost?: boolean) => {
      if (signal.aborted) {
        return;
      }
      const error = cause instanceof Error ? cause : new Error(String(cause));
      this.#losses = performance.now() - startedAt > STEADY_MS ? 1 : this.#losses + 1;
      if (deviceWasLost && this.#losses <= MOST_LOSSES) {
        return void this.#start();
      }
      if (!deviceWasLost && this.#session?.settings?.revertUnproven()) {
        // A browser finds some mistakes late, such as those in a new shader.
        void this.#start();
      } else {
        this.#stop("fallback");
        this.#failure = error;
      }
      host.report(error);
    };
    this.#session = new Session(plan, signal, {
      shown: () => {
        this.#enter("running");
        announce(plan, host, "ready");
      },
      drew: () => announce(plan, host, "frame"),
      refused: (error) => host.report(error),
      failed,
    });
    const suitsWebGl = async () => {
      const [, word, poster] = FALLBACK.exec(plan.fallback ?? "")!;
      await read;
      return (word ? /auto/i.test(word) : !poster) && movesOnWebGl(plan);
    };
    await this.#session.start(suitsWebGl).catch(failed);
  }
}
