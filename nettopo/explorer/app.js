// Ties the form, the session and the two pictures together.
import { MOST_MARKS, marksIn, mend, readAddress, textOf, writeAddress } from "./address.js";
import { content, dataOf, drawnData, ownLayers } from "./content.js";
import { onMove, placeOn, putAt } from "./handling.js";
import { cutOf, Picture } from "./picture.js";
import { find, say, showChallenge, showLegend, showMoment, showProgress, translate } from "./readouts.js";
import { packed, randomFrom, Session, STEPS_A_LAYER, startingLayers, unpacked } from "./session.js";
import { Stage } from "./stage.js";

const RADIANS_A_PIXEL = 0.01;
const FIRST_PACE = 100; // steps a second, while the picture changes fastest; it then doubles every second or so
const TRAINING_A_FRAME = 8; // milliseconds, at most

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const field = (/** @type {string} */ name) => find(`[name="${name}"]`);
const prefersLight = matchMedia("(prefers-color-scheme: light)");

class Explorer {
  /** @param {Stage[]} stages For the input, and for the hidden space. */
  constructor(stages) {
    this.stages = stages;
    this.isTraining = false;
    this.isDue = false;
    this.lastTime = 0;
    this.rate = Number(field("rate").value);
    const [session, pictures] = this.built();
    this.session = session;
    this.pictures = pictures;
    this.marker = unpacked(this.pictures[0].data.subject)[0];
  }

  /** @returns {[Session, Picture[]]} */
  built() {
    const isDrawn = field("data").value === "drawn";
    const data = isDrawn ? drawnData(marksIn(field("points").value)) : dataOf(content.data[field("data").value]);
    const hidden = Array(Number(field("depth").value)).fill(Number(field("width").value));
    const random = randomFrom(Number(field("seed").value));
    const layers = ownLayers() ?? startingLayers([data.subject.width, ...hidden, 1], field("activation").value, random);
    const session = new Session(layers, data.training, data.test, random);
    const widths = [data.subject.width, ...layers.map((layer) => layer.bias.length)];
    find("#widths").textContent = widths.join(" → ");
    find("#drawing").hidden = !isDrawn;
    find("#scrub").max = String(session.end);
    find("#scrub").value = String(session.end);
    return [session, this.stages.map((stage) => new Picture(stage, data, layers))];
  }

  reset() {
    [this.session, this.pictures] = this.built();
    const { subject } = this.pictures[0].data;
    if (this.marker.length !== subject.width) this.marker = unpacked(subject)[0];
    this.refresh();
  }

  /** @param {boolean} isTraining */
  setTraining(isTraining) {
    this.isTraining = isTraining;
    this.lastTime = performance.now();
    find("#train").setAttribute("data-say", isTraining ? "pause" : "train");
    find("#train").textContent = say(isTraining ? "pause" : "train");
    this.refresh();
  }

  /** @param {number} steps */
  train(steps) {
    const deadline = performance.now() + TRAINING_A_FRAME;
    for (let step = 0; step < steps && (!step || performance.now() < deadline); step++)
      this.session.step(this.rate, content.isometry);
    this.session.measure();
  }

  /** @param {number[]} point */
  mark(point) {
    const marks = [...marksIn(field("points").value), [...point, Number(find("#brush").value)]];
    field("points").value = textOf(marks.slice(-MOST_MARKS));
    writeAddress(form);
    this.reset();
  }

  refresh() {
    if (field("rate").matches(":valid")) this.rate = Number(field("rate").value); // it may be half typed
    if (!this.isDue) requestAnimationFrame(() => this.frame());
    this.isDue = true;
  }

  frame() {
    this.isDue = false;
    if (this.isTraining) {
      const seconds = Math.min(performance.now() - this.lastTime, 250) / 1000;
      this.lastTime = performance.now();
      this.train(seconds * (FIRST_PACE + 0.7 * Math.min(this.session.trainer.steps, 2000)));
    }
    const theme = content.themes[prefersLight.matches ? "light" : "dark"];
    const [{ layers, end }, moment] = [this.session, Number(find("#scrub").value)];
    this.draw(0, 0, theme, layers);
    this.draw(1, moment, theme, moment === end ? layers.slice(-1) : null);
    showLegend(this.pictures[0].data.names, theme.classes, theme.error);
    showProgress(this.session);
    showChallenge(field("video").value);
    showMoment(this.session, moment);
    if (this.isTraining || this.pictures.some((picture) => !picture.camera.isSettled)) this.refresh();
  }

  /** @param {number} index @param {number} moment @param {import("./content.js").Theme} theme @param {import("./maths/network.js").Layer[] | null} rest */
  draw(index, moment, theme, rest) {
    const [picture, { session }] = [this.pictures[index], this];
    const [map, readout] = [session.mapAt(moment), session.layers[session.layers.length - 1]];
    const subject = map(picture.data.subject);
    const levelness = index && subject.width === readout.weight.width ? Math.max(moment - session.end + 1, 0) : 0;
    const isLevelled = levelness > 0 && session.end >= STEPS_A_LAYER;
    picture.camera.isSolid = subject.width > 2 || (index > 0 && readout.weight.width > 2);
    picture.camera.frame(subject, (isLevelled && cutOf(readout)?.normal) || null, levelness);
    picture.draw(theme, map, rest);
    const panel = `#${index ? "hidden" : "input"}`;
    putAt(find(`${panel} .marker`), picture.camera.places(map(packed([this.marker]))));
    const orbit = picture.camera.isSolid ? say("orbit") : "";
    const hint = picture.camera.seesOnePoint ? say("collapsed") : orbit;
    find(`${panel} .note`).textContent =
      subject.width > 3 ? `${say("projected", { width: subject.width })} ${hint}` : hint;
    find(`${panel} canvas`).classList.toggle("solid", picture.camera.isSolid);
  }
}

/** @param {Explorer} explorer */
function listenTo(explorer) {
  const [input] = explorer.stages;
  const pointUnder = (/** @type {{clientX: number, clientY: number}} */ pointer) =>
    explorer.pictures[0].camera.pointAt(placeOn(input.canvas, pointer), explorer.marker);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    mend(form);
    writeAddress(form);
    translate(field("lang").value);
    if (target === field("lang") || target === field("rate")) explorer.refresh();
    else explorer.reset();
  });
  addEventListener("hashchange", () => {
    readAddress(form);
    translate(field("lang").value);
    explorer.reset();
  });
  find("#train").addEventListener("click", () => explorer.setTraining(!explorer.isTraining));
  find("#step").addEventListener("click", () => {
    explorer.setTraining(false);
    explorer.train(1);
  });
  find("#reset").addEventListener("click", () => {
    explorer.setTraining(false);
    explorer.reset();
  });
  find("#add").addEventListener("click", () => explorer.mark(explorer.marker));
  find("#clear").addEventListener("click", () => {
    field("points").value = "";
    form.dispatchEvent(new Event("change"));
  });
  input.canvas.addEventListener("click", (event) => {
    if (field("data").value === "drawn") explorer.mark(pointUnder(event));
    else if (!explorer.pictures[0].camera.isSolid) explorer.marker = pointUnder(event);
    explorer.refresh();
  });
  onMove(find("#input .marker"), (_right, _down, pointer) => {
    explorer.marker = pointUnder(pointer);
    explorer.refresh();
  });
  explorer.stages.forEach(({ canvas }, index) => {
    onMove(canvas, (right, down) => {
      explorer.pictures[index].camera.orbit(RADIANS_A_PIXEL * right, RADIANS_A_PIXEL * down);
      explorer.refresh();
    });
    new ResizeObserver(() => explorer.refresh()).observe(canvas);
    canvas.addEventListener("webglcontextlost", () => document.body.classList.add("without-webgl"));
  });
  find("#scrub").addEventListener("input", () => explorer.refresh());
  prefersLight.addEventListener("change", () => explorer.refresh());
}

readAddress(form);
translate(field("lang").value);
const stages = [...document.querySelectorAll("canvas")].flatMap((canvas) => {
  const gl = canvas.getContext("webgl2");
  return gl ? [new Stage(canvas, gl)] : [];
});
if (stages.length === 2) listenTo(new Explorer(stages));
else document.body.classList.add("without-webgl");
