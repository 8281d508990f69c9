import type * as Api from "mote-scene/gpu";
import { bounce, HEIGHT, makeBouncers, makePicture, WIDTH } from "../../bench/peers/bouncing.js";

const BUILT = "/mote/gpu.js";

/** One call for each sprite, as most programs would have it. */
export async function showSprites(count: number, drawn: () => void): Promise<void> {
  const gpu = await ((await import(BUILT)) as typeof Api).createRenderer();
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const screen = gpu.canvas(document.body.appendChild(canvas));
  const atlas = gpu.atlas();
  const { picture } = await atlas.add({ picture: makePicture() });
  const batch = atlas.batch();
  const bouncers = makeBouncers(count);
  gpu.loop(() => {
    bouncers.forEach((each) => {
      bounce(each);
      batch.add(picture, each.x, each.y, each.rotation);
    });
    batch.render({ target: screen, clear: "black" });
    drawn();
  });
}
