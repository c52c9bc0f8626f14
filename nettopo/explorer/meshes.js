// Points in rows and columns, and what joins them.
import { matrixOf } from "./maths/matrices.js";
import { packed } from "./session.js";

/** @import {Rows} from "./maths/network.js" */
/** @typedef {{points: Rows, columns: number, triangles: Uint16Array, lines: Uint16Array}} Mesh */

/** Lines run along the first and last of `rows` and `columns`, and along every `ruling`-th between them.
 * @param {Rows} points @param {number} columns @param {number} ruling @returns {Mesh} */
export function meshOf(points, columns, ruling) {
  const rows = points.values.length / points.width / columns;
  const [triangles, lines] = /** @type {number[][]} */ ([[], []]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [here, hasNext, hasBelow] = [row * columns + column, column < columns - 1, row < rows - 1];
      if (hasNext && hasBelow)
        triangles.push(here, here + 1, here + columns, here + 1, here + columns + 1, here + columns);
      if (hasNext && (row % ruling === 0 || !hasBelow)) lines.push(here, here + 1);
      if (hasBelow && (column % ruling === 0 || !hasNext)) lines.push(here, here + columns);
    }
  }
  return { points, columns, triangles: Uint16Array.from(triangles), lines: Uint16Array.from(lines) };
}

/** A square of `side` points each way. @param {number} side @param {number} ruling @param {(x: number, y: number) => number[]} place From −1 to 1. */
export function squareMesh(side, ruling, place) {
  const along = (/** @type {number} */ k) => (2 * k) / (side - 1) - 1;
  const points = Array.from({ length: side * side }, (_, k) => place(along(k % side), along(Math.floor(k / side))));
  return meshOf(packed(points), side, ruling);
}

/** A cube of `side` points each way, from −1 to 1. @param {number} side */
export const cubeOf = (side) =>
  packed(matrixOf(side ** 3, 3, (k, axis) => (2 * (Math.floor(k / side ** axis) % side)) / (side - 1) - 1));

/** Where values on such a cube change sign along its edges. @param {Rows} cube @param {number} side @param {Float32Array} values @returns {Rows} */
export function crossings(cube, side, values) {
  /** @type {number[]} */
  const found = [];
  values.forEach((value, k) => {
    for (let axis = 0; axis < 3; axis++) {
      const next = values[k + side ** axis];
      if (cube.values[3 * k + axis] > 0.999 || value > 0 === next > 0) continue;
      const point = [...cube.values.subarray(3 * k, 3 * k + 3)];
      point[axis] += (2 / (side - 1)) * (value / (value - next));
      found.push(...point);
    }
  });
  return { width: 3, values: Float64Array.from(found) };
}

/** @param {Float64Array} seen Three numbers for each point. @param {number} columns */
export function normalsOf(seen, columns) {
  const [normals, count] = [new Float32Array(seen.length), seen.length / 3];
  for (let k = 0; k < count; k++) {
    const [before, after] = [3 * (k - Number(k % columns > 0)), 3 * (k + Number(k % columns < columns - 1))];
    const [above, below] = [3 * (k < columns ? k : k - columns), 3 * (k + columns < count ? k + columns : k)];
    const [a, b, c] = [
      seen[after] - seen[before],
      seen[after + 1] - seen[before + 1],
      seen[after + 2] - seen[before + 2],
    ];
    const [x, y, z] = [seen[below] - seen[above], seen[below + 1] - seen[above + 1], seen[below + 2] - seen[above + 2]];
    const normal = [b * z - c * y, c * x - a * z, a * y - b * x];
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    for (let axis = 0; axis < 3; axis++) normals[3 * k + axis] = length ? normal[axis] / length : Number(axis === 2);
  }
  return normals;
}
