import { mount } from "mote-scene";

const player = mount(document.querySelector("canvas")!, "galaxy", { settings: { count: 20000 } });
player.addEventListener("error", (event) => console.log(event.message));
if (await player.ready) {
  await player.set("count", 30000);
  document.title = `${player.get("count")} stars`;
}
