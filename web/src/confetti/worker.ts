import { Engine } from "./engine.js";
import type { Order } from "./messages.js";

const engine = new Engine((report) => postMessage(report));
onmessage = ({ data }: MessageEvent<Order>) => engine.take(data);
