// Small matrices as lists of rows, and the path from the identity to W, as in nettopo/topology/matrix_path.py.

/** @typedef {number[][]} Matrix */

const NUDGE = 1e-6; // of the identity, which settles how the directions that W loses are turned
const SWEEPS = 30;

/** @param {number} rows @param {number} columns @param {(i: number, j: number) => number} entry @returns {Matrix} */
export const matrixOf = (rows, columns, entry) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => entry(i, j)));
/** @param {number} rows */
export const identity = (rows, columns = rows) => matrixOf(rows, columns, (i, j) => Number(i === j));
/** @param {Matrix} a */
export const transposed = (a) => matrixOf(a[0].length, a.length, (i, j) => a[j][i]);
/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
/** @param {number[]} a @param {number} factor */
export const scaled = (a, factor) => a.map((value) => value * factor);
/** a + factor b. @param {number[]} a @param {number[]} b @param {number} factor */
export const plus = (a, b, factor) => a.map((value, k) => value + factor * b[k]);
/** @param {number[]} a */
export const unit = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));
/** @param {Matrix} a @param {Matrix} b */
export const product = (a, b) =>
  matrixOf(a.length, b[0].length, (i, j) => a[i].reduce((sum, value, k) => sum + value * b[k][j], 0));
/** The sum of factor(k) left[k] right[k]ᵀ. @param {Matrix} left @param {(k: number) => number} factor @param {Matrix} right */
export const combined = (left, factor, right) =>
  product(
    transposed(left),
    right.map((row, k) => scaled(row, factor(k))),
  );

/** By Jacobi's turns. The singular vectors are rows, the largest first. @param {Matrix} a */
export function svd(a) {
  const [columns, right] = [transposed(a), identity(a[0].length)];
  for (let sweep = 0, hasTurned = true; hasTurned && sweep < SWEEPS; sweep++) {
    hasTurned = false;
    for (let i = 0; i < columns.length; i++) {
      for (let j = 0; j < i; j++) {
        const [first, second, overlap] = [
          dot(columns[i], columns[i]),
          dot(columns[j], columns[j]),
          dot(columns[i], columns[j]),
        ];
        if (Math.abs(overlap) <= 1e-14 * Math.sqrt(first * second)) continue;
        hasTurned = true;
        const angle = Math.atan((2 * overlap) / (first - second)) / 2;
        for (const rows of [columns, right]) {
          const [one, other] = [rows[i], rows[j]];
          rows[i] = plus(scaled(one, Math.cos(angle)), other, Math.sin(angle));
          rows[j] = plus(scaled(other, Math.cos(angle)), one, -Math.sin(angle));
        }
      }
    }
  }
  const lengths = columns.map((column) => Math.hypot(...column));
  const order = [...lengths.keys()].sort((i, j) => lengths[j] - lengths[i]);
  return {
    left: order.map((k) => unit(columns[k])),
    stretches: order.map((k) => lengths[k]),
    right: order.map((k) => right[k]),
  };
}

/** By elimination. @param {Matrix} square @returns {boolean} */
export function mirrors(square) {
  if (!square.length) return false;
  const at = square.reduce((best, row, k) => (Math.abs(row[0]) > Math.abs(square[best][0]) ? k : best), 0);
  const pivot = square[at];
  const rest = square.filter((_, k) => k !== at).map((row) => plus(row, pivot, -row[0] / pivot[0]).slice(1));
  return (Number(pivot[0] < 0) + at + Number(mirrors(rest))) % 2 === 1;
}

/** A share t of a rotation. Each of its planes is one in which its symmetric part is constant. @param {Matrix} rotation */
export function rotationPath(rotation) {
  const size = rotation.length;
  const skew = matrixOf(size, size, (i, j) => (rotation[i][j] - rotation[j][i]) / 2);
  const { stretches, right: axes } = svd(
    matrixOf(size, size, (i, j) => (rotation[i][j] + rotation[j][i]) / 2 + 2 * Number(i === j)),
  );
  const partners = product(axes, transposed(skew));
  const angles = partners.map((partner, k) => Math.atan2(Math.hypot(...partner), stretches[k] - 2));
  const halfTurns = [...angles.keys()].filter((k) => angles[k] > Math.PI - 1e-6);
  halfTurns.forEach((k, place) => {
    partners[k] = scaled(axes[halfTurns[place ^ 1] ?? k], place % 2 ? -1 : 1);
  });
  return (/** @type {number} */ t) => {
    const turned = axes.map((axis, k) =>
      plus(scaled(axis, Math.cos(t * angles[k])), unit(partners[k]), Math.sin(t * angles[k])),
    );
    return combined(turned, () => 1, axes);
  };
}

/** With W = RS, turn by a share t of R and stretch by Sᵗ. A mirror turns over through one more dimension. @param {Matrix} weight */
export function matrixPath(weight) {
  const [outputs, inputs] = [weight.length, weight[0].length];
  const rank = svd(weight).stretches.filter((stretch) => stretch > 10 * NUDGE).length;
  const size = Math.max(outputs, inputs) + Number(outputs === inputs && rank === inputs && mirrors(weight));
  const { left, stretches, right } = svd(
    matrixOf(size, size, (i, j) => (weight[i]?.[j] ?? 0) + NUDGE * Number(i === j)),
  );
  if (mirrors(left) !== mirrors(right)) left[size - 1] = scaled(left[size - 1], -1);
  const turn = rotationPath(combined(left, () => 1, right));
  return (/** @type {number} */ t) => {
    const stretch = combined(right, (k) => (k < rank ? stretches[k] ** t : 1 - t), right);
    return product(turn(t), stretch).map((row) => row.slice(0, inputs));
  };
}

/** The slope of log det(WᵀW) / 2, or of WWᵀ for a wide W: the way in which W grows least flat. @param {Matrix} weight @returns {Matrix} */
export function unflattening(weight) {
  if (weight.length > weight[0].length) return transposed(unflattening(transposed(weight)));
  const rows = weight.map((row, i) => [...weight.map((other, j) => dot(row, other) + 1e-9 * Number(i === j)), ...row]);
  for (let i = 0; i < rows.length; i++) {
    rows[i] = scaled(rows[i], 1 / rows[i][i]);
    for (let j = 0; j < rows.length; j++) if (j !== i) rows[j] = plus(rows[j], rows[i], -rows[j][i]);
  }
  return rows.map((row) => row.slice(rows.length));
}
