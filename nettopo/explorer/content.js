// What Python hands over: words, colours and data.
import { matrixOf } from "./maths/matrices.js";
import { meshOf, squareMesh } from "./meshes.js";
import { packed } from "./session.js";

/** @import {Layer, Rows, Sample} from "./maths/network.js" */
/** @import {Mesh} from "./meshes.js" */
/** @typedef {{width: number, bytes: string, unit: number}} Coded Whole numbers of 16 bits or, with no unit, floats of 32. */
/** @typedef {{points: Coded, labels: string}} CodedSample */
/** @typedef {{names: string[], regions: {label: number, points: Coded, columns: number}[], training: CodedSample, test: CodedSample | null}} CodedData */
/** @typedef {{background: string, ink: string, muted: string, grid: string, sheet: string, error: string, classes: string[]}} Theme */
/** @typedef {{names: string[], regions: (Mesh & {label: number})[], training: Sample, test: Sample, grid: Mesh | null, subject: Rows}} Data */
/** @typedef {{words: Record<string, Record<string, string>>, themes: Record<string, Theme>, data: Record<string, CodedData>,
 *   isometry: number, own: {weight: Coded, bias: number[], activation: string, leak: number}[] | null}} Content */

const GRID_REACH = 1.2;
const POINTS_FRAMED = 250;

/** @type {Content} */
export const content = JSON.parse(document.querySelector("#content")?.textContent ?? "");

/** @param {Coded} coded @returns {Rows} */
function decoded({ width, bytes, unit }) {
  const { buffer } = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
  return {
    width,
    values: Float64Array.from(unit ? new Int16Array(buffer) : new Float32Array(buffer), (value) => value * (unit || 1)),
  };
}

/** @param {CodedSample} coded @returns {Sample} */
const sampleOf = ({ points, labels }) => ({ points: decoded(points), labels: [...labels].map(Number) });

/** @returns {Layer[] | undefined} */
export const ownLayers = () =>
  content.own?.map((layer) => ({ ...layer, weight: decoded(layer.weight), bias: Float64Array.from(layer.bias) }));

/** @param {number} dimension */
function gridFor(dimension) {
  if (dimension === 1) return meshOf(packed(matrixOf(97, 1, (k) => GRID_REACH * (k / 48 - 1))), 97, 1);
  return dimension === 2 ? squareMesh(61, 5, (x, y) => [GRID_REACH * x, GRID_REACH * y]) : null;
}

/** Some points from all over a sample. @param {Rows} points */
function thinned({ width, values }) {
  const stride = Math.ceil(values.length / width / POINTS_FRAMED);
  return { width, values: values.filter((_, k) => Math.floor(k / width) % stride === 0) };
}

/** @param {CodedData} coded @returns {Data} */
export function dataOf(coded) {
  const training = sampleOf(coded.training);
  const test = coded.test ? sampleOf(coded.test) : training;
  const regions = coded.regions.map(({ label, points, columns }) => ({
    label,
    ...meshOf(decoded(points), columns, Infinity),
  }));
  return {
    names: coded.names,
    regions,
    training,
    test,
    grid: gridFor(training.points.width),
    subject: thinned(training.points),
  };
}

/** @param {number[][]} marks Each is x, y and a class. @returns {Data} */
export function drawnData(marks) {
  const points = { width: 2, values: Float64Array.from(marks.flatMap((mark) => mark.slice(0, 2))) };
  const training = { points, labels: marks.map((mark) => mark[2]) };
  const subject = squareMesh(9, 1, (x, y) => [x, y]).points;
  return { names: ["A", "B"], regions: [], training, test: training, grid: gridFor(2), subject };
}
