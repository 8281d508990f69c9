import { mount } from "mote-scene";

const effect = {
  mote: 1,
  duration: 4,
  simulation: "cpu",
  emitters: [{ name: "sparks", spread: 3, speed: 2 }],
  tracks: { "sparks.rate": { audio: "level", range: [50, 5000] } },
};
const player = mount(document.querySelector("canvas")!, { effect });

const slider = document.querySelector("input")!;
slider.oninput = async () => {
  player.pause();
  await player.seek(slider.valueAsNumber * player.duration);
  document.title = `${player.time.toFixed(1)} s`;
};

document.querySelector("button")!.onclick = () => {
  const context = new AudioContext();
  const hum = new OscillatorNode(context, { frequency: 110 });
  const quiet = hum.connect(new GainNode(context, { gain: 0.3 }));
  quiet.connect(context.destination);
  hum.start();
  hum.stop(1);
  player.listen(quiet);
  player.resume();
};
void player.ready.then(() => (document.title = "Playing"));
