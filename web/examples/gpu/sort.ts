// Sorting on the GPU, and reading the result back.
import { createRenderer } from "mote-scene/gpu";

const gpu = await createRenderer();
const keys = gpu.buffer({ data: new Uint32Array([30, 10, 20]) });
const values = gpu.buffer({ data: new Uint32Array([0, 1, 2]) });
gpu.compute((pass) => pass.sort({ keys, values, count: 3 }));
const order = new Uint32Array(await values.read()); // 1, 2, 0
gpu.dispose();

document.title = order.join();
