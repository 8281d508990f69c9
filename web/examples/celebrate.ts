import { confetti } from "mote-scene/confetti";

const button = document.querySelector("button")!;
button.onclick = () => confetti({ from: button });
