// A download of its own, for scenes that have images, text, sound or video.
export { orderText } from "./bidi.js";
export { CanvasFont } from "./fonts.js";
export { decodeImage, pixelsOf } from "./images.js";
export { joinedForms } from "./joining.js";
export { decodeSound, stretchOf } from "./sound.js";
export { loadVideo, Playback } from "./video.js";
