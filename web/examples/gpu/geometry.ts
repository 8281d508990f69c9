// Delaunay triangles and contour lines, with no GPU.
import { loadGeometry } from "mote-scene/geometry";

const { triangulate, contours } = await loadGeometry();

const { triangles } = triangulate([0, 0, 4, 0, 4, 3, 0, 3, 2, 1]); // 4 triangles
const hill = { values: [0, 0, 0, 0, 2, 0, 0, 0, 0], columns: 3, rows: 3 };
const [ring] = contours(hill, [1]); // a closed line of 4 points

document.title = `${triangles.length / 3} triangles, ${ring!.points.length / 2} points`;
