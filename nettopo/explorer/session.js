// One network, from its seed on: its training, and where it has taken a point at any moment of the way through it.
import {
  combined,
  identity,
  matrixOf,
  matrixPath,
  mirrors,
  scaled,
  svd,
  transposed,
  unflattening,
} from "./maths/matrices.js";
import { activated, affine, countOf, forward, leads, Trainer } from "./maths/network.js";

/** @import {Layer, Rows, Sample} from "./maths/network.js" */
/** @import {Matrix} from "./maths/matrices.js" */

const BATCH = 64;
const STEPS_A_PULL = 32; // for which the penalty's slope is kept, since it costs more than a step
const WIDEST_TURN = 16; // a wider matrix takes too long to turn, so its points go straight
export const STEPS_A_LAYER = 3;

/** @param {Matrix} matrix @returns {Rows} */
export const packed = (matrix) => ({ width: matrix[0].length, values: Float64Array.from(matrix.flat()) });
/** @param {Rows} rows */
export const unpacked = (rows) => matrixOf(countOf(rows), rows.width, (i, j) => rows.values[i * rows.width + j]);

/** Numbers from 0 to 1. @param {number} seed */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

/** Each matrix starts as a rotation, so that space is neither flat nor mirrored.
 * @param {number[]} widths @param {string} activation @param {() => number} random @returns {Layer[]} */
export function startingLayers(widths, activation, random) {
  return widths.slice(1).map((outputs, index) => {
    const inputs = widths[index];
    const { left, right } = svd(matrixOf(Math.max(outputs, inputs), Math.min(outputs, inputs), () => random() - 0.5));
    const tall = combined(left, () => 1, right);
    if (outputs === inputs && mirrors(tall)) tall[0] = scaled(tall[0], -1);
    return {
      weight: packed(outputs < inputs ? transposed(tall) : tall),
      bias: new Float64Array(outputs).map(() => (random() - 0.5) / 4),
      activation: index < widths.length - 2 ? activation : "identity",
      leak: 0.01,
    };
  });
}

/** @param {Rows} weight @param {number} t */
function partOf(weight, t) {
  const matrix = unpacked(weight);
  const size = Math.max(matrix.length, weight.width);
  if (size <= WIDEST_TURN) return packed(matrixPath(matrix)(t).slice(0, Math.max(size, 3)));
  const start = identity(size, weight.width);
  return packed(matrixOf(size, weight.width, (i, j) => (1 - t) * start[i][j] + t * (matrix[i]?.[j] ?? 0)));
}

export class Session {
  /** @param {Layer[]} layers @param {Sample} training @param {Sample} test @param {() => number} random */
  constructor(layers, training, test, random) {
    this.layers = layers;
    this.training = training;
    this.test = test;
    this.pick = () => Math.floor(random() * training.labels.length);
    this.trainer = new Trainer(layers, BATCH);
    /** @type {[number, number][]} Steps, and the accuracy after them. */
    this.curve = [];
    /** @type {number[][]} */
    this.pulls = [];
    this.measure();
  }

  get end() {
    return STEPS_A_LAYER * (this.layers.length - 1);
  }

  /** The penalty, as in the videos, holds each hidden matrix near a rotation, so that space stays in sight.
   * @param {number} rate @param {number} isometry */
  step(rate, isometry) {
    if (!this.training.labels.length) return;
    this.trainer.findGradients(this.training, this.pick);
    const held = isometry ? this.layers.slice(0, -1) : [];
    if (this.trainer.steps % STEPS_A_PULL === 0)
      this.pulls = held.map((layer) => unflattening(unpacked(layer.weight)).flat());
    held.forEach(({ weight }, index) => {
      const gradient = this.trainer.gradients[2 * index];
      for (let k = 0; k < gradient.length; k++) gradient[k] += isometry * (weight.values[k] - this.pulls[index][k]);
    });
    this.trainer.descend(rate);
  }

  measure() {
    const { points, labels } = this.test;
    const right = leads(forward(this.layers, points), (row) => labels[row]).filter((lead) => lead > 0);
    this.curve.push([this.trainer.steps, right.length / (labels.length || 1)]);
    if (this.curve.length > 600) this.curve = this.curve.filter((_, k) => k % 2 === 0);
  }

  /** The map at a moment from 0, the input, to `end`, the last hidden layer. @param {number} moment @returns {(points: Rows) => Rows} */
  mapAt(moment) {
    const done = this.layers.slice(0, Math.floor(moment / STEPS_A_LAYER));
    const [layer, within] = [this.layers[done.length], moment % STEPS_A_LAYER];
    if (!within) return (points) => forward(done, points);
    const weight = within < 1 ? partOf(layer.weight, within) : layer.weight;
    const bias = within > 1 ? layer.bias.map((value) => value * Math.min(within - 1, 1)) : undefined;
    return (points) => activated(affine(forward(done, points), weight, bias), layer, Math.max(within - 2, 0));
  }
}
