import { Application, Sprite, Texture } from "pixi.js";
import { bounce, HEIGHT, makeBouncers, makePicture, WIDTH } from "../bouncing.js";

/** With pixi.js's default renderer. */
export async function showSprites(count: number, drawn: () => void): Promise<void> {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT });
  document.body.append(app.canvas);
  const texture = Texture.from(makePicture());
  const bouncers = makeBouncers(count);
  const sprites = bouncers.map(() => app.stage.addChild(new Sprite({ texture, anchor: 0.5 })));
  app.ticker.add(() => {
    bouncers.forEach((each, index) => {
      bounce(each);
      sprites[index]!.position.set(each.x, each.y);
      sprites[index]!.rotation = each.rotation;
    });
    drawn();
  });
}
