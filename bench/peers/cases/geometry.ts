// The inputs are those of bench/geometry.c.
import { contours } from "d3-contour";
import Delaunator from "delaunator";
import { type Peer, randomBits } from "../peer.js";

type Layout = (index: number, count: number) => [number, number];

function random(index: number, axis: number): number {
  return randomBits(1, index, 0, axis) / 2 ** 32;
}

const uniform: Layout = (index) => [1920 * random(index, 0), 1080 * random(index, 1)];

const sorted: Layout = (index, count) => [(1920 * index) / count, 1080 * random(index, 1)];

const grid: Layout = (index, count) => {
  const side = Math.ceil(Math.sqrt(count));
  return [index % side, Math.floor(index / side)];
};

const circle: Layout = (index, count) => {
  const angle = (2 * Math.PI * index) / count;
  return [500 * Math.cos(angle), 500 * Math.sin(angle)];
};

// `update` reuses delaunator's arrays, as Mote reuses its own.
function triangulation(name: string, layout: Layout, counts: number[]): Peer {
  return {
    name,
    library: "delaunator",
    counts,
    prepare(count) {
      const points = new Float64Array(2 * count);
      for (let index = 0; index < count; index++) {
        points.set(layout(index, count), 2 * index);
      }
      const delaunator = new Delaunator(points);
      return () => {
        delaunator.update();
      };
    },
  };
}

function terrain(x: number, y: number): number {
  return Math.fround(
    Math.sin(13 * x) * Math.cos(11 * y) + 0.5 * Math.sin(29 * x + 17 * y) * Math.cos(23 * y - 7 * x),
  );
}

const contourMap: Peer = {
  name: "contours",
  library: "d3-contour",
  counts: [1024],
  prepare(side) {
    const values = Array.from({ length: side * side }, (_, node) =>
      terrain((node % side) / side, Math.floor(node / side) / side),
    );
    const levels = Array.from({ length: 10 }, (_, index) => (index - 4.5) / 4);
    const trace = contours().size([side, side]).thresholds(levels);
    return () => trace(values);
  },
};

export const peers: Peer[] = [
  triangulation("delaunay", uniform, [10_000, 100_000, 1_000_000]),
  triangulation("delaunay-grid", grid, [100_000]),
  triangulation("delaunay-circle", circle, [100_000]),
  triangulation("delaunay-sorted", sorted, [100_000]),
  contourMap,
  // Mote's side is a whole simulation step; the peer only triangulates as many points.
  triangulation("backdrop-cpu", uniform, [2000]),
];
