// mote-scene/geometry, in Node.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type * as Geometry from "mote-scene/geometry";
import { DIST } from "../tools/paths.js";

const { loadGeometry, NO_EDGE } = (await import(join(DIST, "geometry.js"))) as typeof Geometry;
const { triangulate, contours } = await loadGeometry();

type Point = [x: number, y: number];

/** On a small grid of whole numbers, so that sums are exact and many points share a circle. */
function seededPoints(seed: number, count: number): Point[] {
  const next = () => (seed = (seed * 48271) % 2147483647) % 40;
  return Array.from({ length: count }, () => [next(), next()]);
}

const turn = (a: Point, b: Point, c: Point) =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

function isInCircle(a: Point, b: Point, c: Point, p: Point): boolean {
  const lift = ([x, y]: Point) => (x - p[0]) ** 2 + (y - p[1]) ** 2;
  return lift(a) * turn(p, b, c) + lift(b) * turn(p, c, a) + lift(c) * turn(p, a, b) > 0;
}

/** Twice that of a polygon, and positive if it runs counter-clockwise. */
const areaOf = (ring: Point[]) =>
  ring.reduce(
    (sum, point, index) => sum + turn([0, 0], point, ring[(index + 1) % ring.length]!),
    0,
  );

test("geometry: triangles have empty circumcircles, and fill the hull", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const points = seededPoints(seed, 10 * seed);
    const { triangles, halfedges, hull, mergedInto } = triangulate(
      seed % 2 ? points : new Float32Array(points.flat()),
    );
    let area = 0;
    for (let edge = 0; edge < triangles.length; edge += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => points[triangles[edge + corner]!]!) as [
        Point,
        Point,
        Point,
      ];
      assert.ok(turn(a, b, c) > 0 && !points.some((point) => isInCircle(a, b, c, point)));
      area += turn(a, b, c);
    }
    const ring = Array.from(hull, (index) => points[index]!);
    assert.equal(area, areaOf(ring));
    ring.forEach((corner, index) =>
      assert.ok(points.every((point) => turn(ring.at(index - 1)!, corner, point) >= 0)),
    );
    const endOf = (edge: number) => triangles[edge % 3 === 2 ? edge - 2 : edge + 1];
    halfedges.forEach((twin, edge) =>
      assert.ok(twin === NO_EDGE || (halfedges[twin] === edge && triangles[twin] === endOf(edge))),
    );
    assert.equal(halfedges.filter((twin) => twin === NO_EDGE).length, hull.length);
    assert.deepEqual(
      [...mergedInto],
      points.map((point) => points.findIndex((other) => String(other) === String(point))),
    );
  }
  assert.equal(triangulate([]).triangles.length, 0);
  assert.deepEqual([...triangulate([0, 0, 2, 2, 1, 1]).hull], [0, 2, 1]);
});

test("geometry: a cone's contours are circles, and a slope's are lines", () => {
  const values = Float64Array.from(
    { length: 41 * 41 },
    (_, node) => -Math.hypot((node % 41) - 20, Math.floor(node / 41) - 20),
  );
  const circles = contours({ values, columns: 41, rows: 41, area: [-20, -20, 40, 40] }, [-5, -15]);
  assert.deepEqual(
    circles.map(({ level, closed }) => [level, closed]),
    [
      [-15, true],
      [-5, true],
    ],
  );
  for (const { level, points } of circles) {
    const ring = Array.from({ length: points.length / 2 }, (_, index): Point => [
      points[2 * index]!,
      points[2 * index + 1]!,
    ]);
    assert.ok(ring.every(([x, y]) => Math.abs(Math.hypot(x, y) + level) < 0.03));
    assert.ok(Math.abs(areaOf(ring) / (2 * Math.PI * level ** 2) - 1) < 0.02);
  }
  const [line] = contours({ values: [0, 4, 0, 4], columns: 2, rows: 2 }, 1);
  assert.deepEqual([[...line!.points], line!.closed], [[0.25, 1, 0.25, 0], false]);
});

test("geometry: wrong arguments are named", () => {
  const grid = { values: [0, 1, 2, 3], columns: 2, rows: 2 };
  assert.throws(() => triangulate("points" as never), /^TypeError: 'points' is "points"/);
  assert.throws(() => triangulate([1, 2, 3]), /^TypeError: 'points' .*an x and a y/);
  assert.throws(() => triangulate([0, 0, 1, NaN]), /^TypeError: .*[Pp]oint 1 /);
  assert.throws(() => contours({ ...grid, rows: 3 }, 1), /^TypeError: 'grid.values' .*2 x 3/);
  assert.throws(() => contours(grid, [NaN]), /^TypeError: 'levels' is NaN/);
  assert.equal(contours(grid, []).length, 0);
});
