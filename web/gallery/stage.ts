// Changes scenes. The old one stays until the new one has its first frame.
import { mount, type Player, type What } from "mote-scene";

const FADE_MS = 500;

interface Layer {
  canvas: HTMLCanvasElement;
  player: Player;
}

function remove(layer?: Layer): void {
  layer?.player.destroy();
  layer?.canvas.remove();
}

export class Stage {
  readonly #holder: HTMLElement;
  #shown?: Layer;
  #coming?: Layer;

  constructor(holder: HTMLElement) {
    this.#holder = holder;
  }

  get player(): Player | undefined {
    return this.#shown?.player;
  }

  /**
   * Gives the player once it is on show, or nothing if it failed or another came after it. One that
   * fails shows its fallback, unless it is a draft: then the old one plays on.
   */
  async show(
    what: What,
    settings: Record<string, string>,
    failed: (error: Error) => void,
    isDraft: boolean,
  ): Promise<Player | undefined> {
    remove(this.#coming);
    const canvas = this.#holder.appendChild(document.createElement("canvas"));
    const layer = { canvas, player: mount(canvas, what, { settings }) };
    layer.player.addEventListener("error", (event) => {
      event.preventDefault();
      failed(event.error as Error);
    });
    if (this.#shown) {
      canvas.style.opacity = "0";
      this.#shown.player.pause();
      this.#coming = layer;
    } else {
      this.#shown = layer; // its gradient is better than nothing
    }
    const isReady = await layer.player.ready;
    if (this.#coming === layer) {
      this.#coming = undefined;
      if (isReady || !isDraft) {
        canvas.style.opacity = "1";
        this.#shown.canvas.style.opacity = "0"; // the new one may be transparent
        setTimeout(remove, FADE_MS, this.#shown);
        this.#shown = layer;
      } else {
        remove(layer);
        this.#shown?.player.resume();
      }
    }
    return isReady && !this.#coming ? layer.player : undefined;
  }
}
