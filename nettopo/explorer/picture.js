// One panel: the data as a map has moved it, with the network's answers.
import { Camera } from "./camera.js";
import { dot, plus, scaled, unit } from "./maths/matrices.js";
import { countOf, forward, leads } from "./maths/network.js";
import { crossings, cubeOf, normalsOf, squareMesh } from "./meshes.js";
import { packed, unpacked } from "./session.js";

/** @import {Data, Theme} from "./content.js" */
/** @import {Layer, Rows} from "./maths/network.js" */
/** @import {Mesh} from "./meshes.js" */
/** @import {Stage} from "./stage.js" */

const SUMS_A_FRAME = 4e6; // for the answers; a large network gets a coarser mesh of them

/** Where a final cut's two classes part, with class 0 on the side of the normal. @param {Layer} readout */
export function cutOf({ weight, bias }) {
  const [first, second] = unpacked(weight);
  if (bias.length > 2) return null;
  return second
    ? { normal: plus(first, second, -1), offset: bias[0] - bias[1] }
    : { normal: scaled(first, -1), offset: -bias[0] };
}

export class Picture {
  /** @param {Stage} stage @param {Data} data @param {Layer[]} layers */
  constructor(stage, data, layers) {
    this.stage = stage;
    this.data = data;
    this.layers = layers;
    this.camera = new Camera(stage.canvas);
    const samples =
      SUMS_A_FRAME / layers.reduce((sum, layer) => sum + layer.weight.values.length + 10 * layer.bias.length, 0);
    this.screen = squareMesh(Math.round(Math.min(Math.max(samples ** (1 / 2), 16), 90)), Infinity, (x, y) => [x, y]);
    this.cubeSide = Math.round(Math.min(Math.max(samples ** (1 / 3), 6), 24));
    this.cube = cubeOf(this.cubeSide);
  }

  /** @param {Theme} theme @param {(points: Rows) => Rows} map @param {Layer[] | null} rest The layers from here to the answer, if it is to be shown. */
  draw(theme, map, rest) {
    const { stage, camera, data } = this;
    const width = map(packed([Array(data.subject.width).fill(0)])).width;
    stage.begin(theme, camera.isSolid);
    if (rest && width <= 2) this.tint(theme, rest, width);
    if (data.grid) {
      const places = camera.places(map(data.grid.points));
      stage.draw({ style: "line", places, cells: data.grid.lines, colour: theme.grid, opacity: 0.8 });
    }
    for (const region of data.regions) this.drawRegion(theme, region, map);
    if (!data.regions.length) this.drawPoints(theme, map);
    if (rest?.length === 1 && width > 2) this.drawPlane(theme, rest[0], map(data.subject));
    else if (rest && width === 3) this.drawBoundary(theme, rest);
  }

  /** @param {Theme} theme @param {Layer[]} rest @param {number} width */
  tint(theme, rest, width) {
    const { camera, screen } = this;
    const [[across, up], [x, y]] = [camera.zoom, camera.centre];
    if (camera.isSolid) return;
    const places = new Float32Array(3 * countOf(screen.points)).map((_, k) =>
      k % 3 < 2 ? screen.points.values[2 * Math.floor(k / 3) + (k % 3)] : 0,
    );
    const points = screen.points.values.map((at, k) => (k % 2 ? y + at / up : x + at / across));
    const logits = forward(rest, { width, values: width === 2 ? points : points.filter((_, k) => k % 2 === 0) });
    this.data.names.forEach((_, label) => {
      const values = leads(logits, () => label);
      this.stage.draw({ style: "tint", places, cells: screen.triangles, colour: theme.classes[label], values });
    });
  }

  /** @param {Theme} theme @param {Mesh & {label: number}} region @param {(points: Rows) => Rows} map */
  drawRegion(theme, region, map) {
    const image = map(region.points);
    const seen = this.camera.seen(image);
    const values = leads(forward(this.layers, region.points), () => region.label);
    const shared = { places: this.camera.clipped(seen), colour: theme.classes[region.label], values };
    if (!region.triangles.length || image.width === 1) return this.stage.draw({ ...shared, style: "dot", size: 12 });
    const normals = this.camera.isSolid ? normalsOf(seen, region.columns) : undefined;
    this.stage.draw({ ...shared, style: "sheet", cells: region.triangles, normals });
    // Its edge keeps a region in sight however thin it is drawn out.
    if (region.points.width === 2) this.stage.draw({ ...shared, style: "line", cells: region.lines });
  }

  /** An error keeps its class's colour, inside a ring. @param {Theme} theme @param {(points: Rows) => Rows} map */
  drawPoints(theme, map) {
    const { points, labels } = this.data.training;
    const [places, margins] = [
      this.camera.places(map(points)),
      leads(forward(this.layers, points), (row) => labels[row]),
    ];
    const those = (/** @type {(row: number) => boolean} */ isChosen) =>
      places.filter((_, k) => isChosen(Math.floor(k / 3)));
    const size = labels.length > 300 ? 6 : 11;
    this.stage.draw({ style: "dot", places: those((row) => margins[row] <= 0), colour: theme.error, size: size + 6 });
    this.data.names.forEach((_, label) => {
      this.stage.draw({
        style: "dot",
        places: those((row) => labels[row] === label),
        colour: theme.classes[label],
        size,
      });
    });
  }

  /** @param {Theme} theme @param {Layer} readout @param {Rows} subject */
  drawPlane(theme, readout, subject) {
    const [cut, { camera }] = [cutOf(readout), this];
    if (!cut) return;
    const points = unpacked(subject);
    const mean = points.reduce((sum, point) => plus(sum, point, 1 / points.length), scaled(points[0], 0));
    const middle = plus(mean, cut.normal, -(dot(mean, cut.normal) + cut.offset) / dot(cut.normal, cut.normal));
    const normal = unit(cut.normal);
    const flat = camera.matrix.map((row) => plus(row, normal, -dot(row, normal))).sort((a, b) => dot(b, b) - dot(a, a));
    const along = unit(flat[0]);
    const across = unit(plus(flat[1], along, -dot(flat[1], along)));
    const disk = squareMesh(49, Infinity, (turn, out) => {
      const radius = 0.6 * camera.reach * (out + 1);
      return plus(plus(middle, along, radius * Math.cos(Math.PI * turn)), across, radius * Math.sin(Math.PI * turn));
    });
    const places = camera.places(disk.points);
    this.stage.draw({ style: "sheet", places, cells: disk.triangles, colour: theme.ink, opacity: 0.22 });
    this.stage.draw({ style: "line", places, cells: disk.lines.slice(-2 * 48), colour: theme.ink });
  }

  /** As a haze of points, through which the data shows. @param {Theme} theme @param {Layer[]} rest */
  drawBoundary(theme, rest) {
    const logits = forward(rest, this.cube);
    for (let label = 1; label < this.data.names.length; label++) {
      const points = crossings(
        this.cube,
        this.cubeSide,
        leads(logits, () => label),
      );
      this.stage.draw({ style: "dot", places: this.camera.places(points), colour: theme.ink, opacity: 0.4, size: 3 });
    }
  }
}
