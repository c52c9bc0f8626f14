// Dense layers and their training, as in nettopo/network and nettopo/training. The tests compare the two.

/** @typedef {{width: number, values: Float64Array}} Rows Row after row; also a matrix. */
/** @typedef {{weight: Rows, bias: Float64Array, activation: string, leak: number}} Layer */
/** @typedef {{points: Rows, labels: number[]}} Sample */
/** @typedef {(x: number, leak: number) => number} Formula */

/** @param {Rows} rows */
export const countOf = (rows) => rows.values.length / rows.width;
/** @param {number} count @param {number} width @returns {Rows} */
export const zeros = (count, width) => ({ width, values: new Float64Array(count * width) });

/** @param {number} x */
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

/** To 1e-9, and quicker than Math.tanh: e^(x/16) is nearly rising / falling, and is squared five times.
 * @param {number} x */
function tanh(x) {
  const u = Math.min(Math.max(x, -12), 12) / 16;
  const even = 1 + 0.1 * u * u;
  const odd = u * (0.5 + u * u * (1 / 120));
  const rising = squared(squared(squared(squared(squared(even + odd)))));
  const falling = squared(squared(squared(squared(squared(even - odd)))));
  return (rising - falling) / (rising + falling);
}

/** @param {number} x */
const squared = (x) => x * x;
/** @param {number} x */
const softplus = (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
/** @param {number} x */
const bell = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

/** The normal distribution's share below x, to 1e-7 (Abramowitz and Stegun, 26.2.17). @param {number} x */
function below(x) {
  const t = 1 / (1 + 0.2316419 * Math.abs(x));
  const tail =
    bell(x) * t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return x < 0 ? tail : 1 - tail;
}

/** Each with its slope, which is also given the value. @type {Record<string, [Formula, (x: number, y: number, leak: number) => number]>} */
export const ACTIVATIONS = {
  tanh: [tanh, (_, y) => 1 - y * y],
  sigmoid: [sigmoid, (_, y) => y * (1 - y)],
  softplus: [softplus, sigmoid],
  relu: [(x) => Math.max(x, 0), (x) => Number(x > 0)],
  leaky_relu: [(x, leak) => (x > 0 ? x : leak * x), (x, _, leak) => (x > 0 ? 1 : leak)],
  gelu: [(x) => x * below(x), (x) => below(x) + x * bell(x)],
  silu: [(x) => x * sigmoid(x), (x) => sigmoid(x) * (1 + x * sigmoid(-x))],
  elu: [(x) => (x > 0 ? x : Math.expm1(x)), (x, y) => (x > 0 ? 1 : y + 1)],
  mish: [(x) => x * tanh(softplus(x)), (x) => tanh(softplus(x)) + x * (1 - tanh(softplus(x)) ** 2) * sigmoid(x)],
  identity: [(x) => x, () => 1],
};

/** into[i][j] = start[j] + Σₖ a[i][k] b[k][j]. Strides say how far apart neighbours lie, so either may be transposed.
 * It makes four rows at once, which reads b a quarter as often; at the end some are made twice.
 * @param {Float64Array} a @param {number[]} aStrides @param {Float64Array} b @param {number[]} bStrides
 * @param {Rows} into @param {number} terms @param {Float64Array} [start] */
function multiply(a, aStrides, b, bStrides, into, terms, start) {
  const width = into.width;
  const out = into.values;
  const last = out.length / width - 1;
  const aRow = aStrides[0];
  const aTerm = aStrides[1];
  const bTerm = bStrides[0];
  const bColumn = bStrides[1];
  for (let i0 = 0; i0 <= last; i0 += 4) {
    const i1 = Math.min(i0 + 1, last) | 0;
    const i2 = Math.min(i0 + 2, last) | 0;
    const i3 = Math.min(i0 + 3, last) | 0;
    const at0 = i0 * aRow;
    const at1 = i1 * aRow;
    const at2 = i2 * aRow;
    const at3 = i3 * aRow;
    for (let j = 0; j < width; j++) {
      let sum0 = start ? start[j] : 0;
      let sum1 = sum0;
      let sum2 = sum0;
      let sum3 = sum0;
      for (let k = 0, inA = 0, inB = j * bColumn; k < terms; k++, inA += aTerm, inB += bTerm) {
        const factor = b[inB];
        sum0 += a[at0 + inA] * factor;
        sum1 += a[at1 + inA] * factor;
        sum2 += a[at2 + inA] * factor;
        sum3 += a[at3 + inA] * factor;
      }
      out[i0 * width + j] = sum0;
      out[i1 * width + j] = sum1;
      out[i2 * width + j] = sum2;
      out[i3 * width + j] = sum3;
    }
  }
  return into;
}

/** Wx + b for each row. @param {Rows} points @param {Rows} weight @param {Float64Array} [bias] @param {Rows} [into] */
export const affine = (points, weight, bias, into = zeros(countOf(points), countOf(weight))) =>
  multiply(points.values, [points.width, 1], weight.values, [1, points.width], into, points.width, bias);

/** Only a `share` of the way, if that is less than 1. @param {Rows} points @param {Layer} layer @param {Rows} [into] */
export function activated(points, layer, share = 1, into = points) {
  const x = points.values;
  const y = into.values;
  const formula = ACTIVATIONS[layer.activation][0];
  // A call through the table would cost more than tanh itself, the usual choice.
  if (formula === tanh && share === 1) for (let k = 0; k < x.length; k++) y[k] = tanh(x[k]);
  else for (let k = 0; k < x.length; k++) y[k] = (1 - share) * x[k] + share * formula(x[k], layer.leak);
  return into;
}

/** @param {Layer[]} layers @param {Rows} points */
export const forward = (layers, points) =>
  layers.reduce((rows, layer) => activated(affine(rows, layer.weight, layer.bias), layer), points);

/** How far one class's score leads the best other. A single logit is class 1's against 0.
 * @param {Rows} logits @param {(row: number) => number} labelOf */
export function leads({ width, values }, labelOf) {
  return new Float32Array(values.length / width).map((_, row) => {
    const label = labelOf(row);
    if (width === 1) return label ? values[row] : -values[row];
    let rival = -Infinity;
    for (let k = 0; k < width; k++) if (k !== label) rival = Math.max(rival, values[row * width + k]);
    return values[row * width + label] - rival;
  });
}

/** Of the mean cross-entropy, by the logits. @param {Rows} logits @param {ArrayLike<number>} labels @param {Rows} into */
function slopeOfLoss({ width, values }, labels, into) {
  for (let row = 0; row < labels.length; row++) {
    if (width === 1) {
      into.values[row] = (sigmoid(values[row]) - labels[row]) / labels.length;
      continue;
    }
    const scores = values.subarray(row * width, (row + 1) * width);
    const highest = Math.max(...scores);
    const total = scores.reduce((sum, score) => sum + Math.exp(score - highest), 0);
    scores.forEach((score, k) => {
      into.values[row * width + k] = (Math.exp(score - highest) / total - Number(k === labels[row])) / labels.length;
    });
  }
}

/** Adam on batches of one size. Its arrays are made once, because making them would cost more than the sums. */
export class Trainer {
  /** @param {Layer[]} layers @param {number} batch */
  constructor(layers, batch) {
    const perLayer = () => layers.map((layer) => zeros(batch, layer.bias.length));
    const perArray = () => this.arrays.map((array) => new Float64Array(array.length));
    this.layers = layers;
    this.arrays = layers.flatMap((layer) => [layer.weight.values, layer.bias]);
    this.sums = perLayer();
    this.outputs = [zeros(batch, layers[0].weight.width), ...perLayer()];
    this.slopes = perLayer();
    this.labels = new Int32Array(batch);
    this.gradients = perArray();
    this.means = perArray();
    this.squares = perArray();
    this.steps = 0;
  }

  /** @param {Sample} sample @param {(place: number) => number} pick The row for each place in the batch. */
  findGradients({ points, labels }, pick) {
    for (let place = 0; place < this.labels.length; place++) {
      const row = pick(place);
      this.labels[place] = labels[row];
      for (let k = 0; k < points.width; k++)
        this.outputs[0].values[place * points.width + k] = points.values[row * points.width + k];
    }
    this.layers.forEach((layer, index) => {
      activated(
        affine(this.outputs[index], layer.weight, layer.bias, this.sums[index]),
        layer,
        1,
        this.outputs[index + 1],
      );
    });
    slopeOfLoss(this.outputs[this.layers.length], this.labels, this.slopes[this.layers.length - 1]);
    for (let index = this.layers.length - 1; index >= 0; index--) this.goBackThrough(index);
  }

  /** @param {number} index */
  goBackThrough(index) {
    const { weight, bias, activation, leak } = this.layers[index];
    const inputs = weight.width;
    const outputs = bias.length;
    const slopeAt = ACTIVATIONS[activation][1];
    const isTanh = activation === "tanh";
    const sums = this.sums[index].values;
    const y = this.outputs[index + 1].values;
    const slopes = this.slopes[index].values;
    const byBias = this.gradients[2 * index + 1];
    for (let i = 0; i < outputs; i++) {
      let total = 0;
      for (let at = i; at < slopes.length; at += outputs) {
        slopes[at] *= isTanh ? 1 - y[at] * y[at] : slopeAt(sums[at], y[at], leak);
        total += slopes[at];
      }
      byBias[i] = total;
    }
    const byWeight = { width: inputs, values: this.gradients[2 * index] };
    multiply(slopes, [1, outputs], this.outputs[index].values, [inputs, 1], byWeight, this.labels.length);
    if (index) multiply(slopes, [outputs, 1], weight.values, [inputs, 1], this.slopes[index - 1], outputs);
  }

  /** @param {number} rate */
  descend(rate) {
    this.steps++;
    const [meanShare, squareShare] = [1 - 0.9 ** this.steps, 1 - 0.999 ** this.steps];
    this.arrays.forEach((array, index) => {
      const [gradient, mean, square] = [this.gradients[index], this.means[index], this.squares[index]];
      for (let k = 0; k < array.length; k++) {
        const slope = gradient[k];
        mean[k] = 0.9 * mean[k] + 0.1 * slope;
        square[k] = 0.999 * square[k] + 0.001 * slope * slope;
        array[k] -= (rate * mean[k]) / meanShare / (Math.sqrt(square[k] / squareShare) + 1e-8);
      }
    });
  }
}
