// From points of any dimension to the screen, smoothly from frame to frame.
import { combined, dot, identity, matrixOf, plus, product, scaled, svd, transposed, unit } from "./maths/matrices.js";
import { affine } from "./maths/network.js";
import { packed, unpacked } from "./session.js";

/** @import {Rows} from "./maths/network.js" */
/** @import {Matrix} from "./maths/matrices.js" */

const FILL = 0.8;
const NEARNESS = 0.16; // of the eye, against half of the picture's side
const CATCHING_UP = 0.35; // the share of the way to a good frame that the camera goes each time
const HOME = { spin: 0.5, tilt: 1.2 };

/** @param {Matrix} rows */
function orthonormal(rows) {
  /** @type {Matrix} */
  const done = [];
  for (const row of rows) done.push(unit(done.reduce((rest, other) => plus(rest, other, -dot(rest, other)), row)));
  return done;
}

/** The three directions along which the points spread most, with `first` among them, turned to be like `earlier`.
 * @param {Matrix} centred @param {Matrix} earlier @param {number[] | null} first */
function bestBasis(centred, earlier, first) {
  const start = matrixOf(3, centred[0].length, (i, j) => (earlier[i][j] ?? 0) + 1e-4 * Math.sin(7 * i + 3 * j + i * j));
  const across = transposed(centred);
  let basis = start;
  for (let round = 0; round < 6; round++) {
    const spread = product(product(basis, across), centred).map((row, k) => plus(row, basis[k], 1e-6));
    basis = orthonormal(first ? [first, ...spread.slice(0, 2)] : spread);
  }
  const { left, right } = svd(product(start, transposed(basis)));
  return product(
    combined(left, () => 1, right),
    basis,
  );
}

/** The least turn that takes a direction to the vertical. @param {number[]} direction */
function upright([x, y, z]) {
  const share = 1 / Math.max(1 + z, 1e-9);
  return [
    [1 - x * x * share, -x * y * share, -x],
    [-x * y * share, 1 - y * y * share, -y],
    [x, y, z],
  ];
}

export class Camera {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** Whether the picture has three dimensions. */
    this.isSolid = false;
    this.seesOnePoint = false;
    this.angles = { ...HOME };
    this.basis = identity(3);
    /** From a point to the screen's right, its up, and the way to the viewer. */
    this.matrix = identity(3);
    this.centre = [0, 0, 0];
    this.reach = 0;
    this.isSettled = false;
  }

  /** @param {number} right @param {number} down In radians. */
  orbit(right, down) {
    this.angles.spin -= right;
    this.angles.tilt = Math.min(Math.max(this.angles.tilt - down, 0), Math.PI);
  }

  /** @param {Rows} subject @param {number[] | null} normal Of a cut, to be seen as level to a share `levelness`. */
  frame(subject, normal, levelness = 0) {
    const points = unpacked(subject);
    const mean = transposed(points).map((column) => column.reduce((sum, value) => sum + value) / column.length);
    const centred = points.map((point) => plus(point, mean, -1));
    const earlier = this.basis;
    this.basis = subject.width > 3 ? bestBasis(centred, earlier, normal) : identity(3, subject.width);
    const up = normal ? unit(this.basis.map((row) => dot(row, normal))) : [0, 0, 1];
    const [spin, tilt] = [this.angles.spin, this.angles.tilt];
    const turn = [
      [Math.cos(spin), Math.sin(spin), 0],
      [-Math.cos(tilt) * Math.sin(spin), Math.cos(tilt) * Math.cos(spin), Math.sin(tilt)],
      [Math.sin(tilt) * Math.sin(spin), -Math.sin(tilt) * Math.cos(spin), Math.cos(tilt)],
    ];
    const level = upright(unit(plus([0, 0, 1 - levelness], up, levelness)));
    this.matrix = this.isSolid ? product(product(turn, level), this.basis) : this.basis;
    const seen = transposed(unpacked(affine(subject, packed(this.matrix))));
    const [lows, highs] = [seen.map((axis) => Math.min(...axis)), seen.map((axis) => Math.max(...axis))];
    const radius = Math.max(...centred.map((point) => Math.hypot(...this.basis.map((row) => dot(row, point)))));
    const reach = Math.max(this.isSolid ? 0.9 * radius : Math.max(highs[0] - lows[0], highs[1] - lows[1]) / 2, 1e-3);
    this.seesOnePoint = radius < 1e-4;
    const share = this.reach ? CATCHING_UP : 1;
    const change =
      Math.abs(reach / this.reach - 1) + Math.abs(dot(earlier[0].slice(0, subject.width), this.basis[0]) - 1);
    this.isSettled = !(change > 1e-3);
    this.reach += share * (reach - this.reach);
    this.centre = this.isSolid ? this.matrix.map((row) => dot(row, mean)) : scaled(plus(lows, highs, 1), 0.5);
  }

  /** From a unit of the data to clip space, across and up. */
  get zoom() {
    const side = Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
    return [this.canvas.clientWidth, this.canvas.clientHeight].map((length) => (FILL * side) / length / this.reach);
  }

  /** Along the screen's axes, from the centre. @param {Rows} points */
  seen(points) {
    return affine(points, packed(this.matrix), Float64Array.from(scaled(this.centre, -1))).values;
  }

  /** @param {Float64Array} seen */
  clipped(seen) {
    const [[across, up], places] = [this.zoom, new Float32Array(seen.length)];
    for (let at = 0; at < seen.length; at += 3) {
      const depth = seen[at + 2] / this.reach;
      const nearer = this.isSolid ? 1 / Math.max(1 - NEARNESS * depth, 0.2) : 1;
      places[at] = seen[at] * across * nearer;
      places[at + 1] = seen[at + 1] * up * nearer;
      places[at + 2] = -depth / 20;
    }
    return places;
  }

  /** @param {Rows} points */
  places(points) {
    return this.clipped(this.seen(points));
  }

  /** The point that shows at a place in clip space, and is as deep as another. @param {number[]} place @param {number[]} like */
  pointAt(place, like) {
    const seen = this.seen(packed([like]));
    const farther = this.isSolid ? 1 - (NEARNESS * seen[2]) / this.reach : 1;
    return place.reduce(
      (point, at, axis) => plus(point, this.matrix[axis], (at * farther) / this.zoom[axis] - seen[axis]),
      like,
    );
  }
}
