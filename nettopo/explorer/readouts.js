// The words and numbers around the pictures.
import { content } from "./content.js";
import { STEPS_A_LAYER } from "./session.js";

/** @import {Session} from "./session.js" */

/** @param {string} selector */
export const find = (selector) =>
  /** @type {HTMLElement & {value: string, max: string}} */ (document.querySelector(selector));

/** @param {string} key @param {Record<string, string | number>} [values] */
export const say = (key, values = {}) =>
  content.words[document.documentElement.lang][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} language */
export function translate(language) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]"))
    element.textContent = say(element.getAttribute("data-say") ?? "");
  for (const element of document.querySelectorAll("[data-label]"))
    element.ariaLabel = say(element.getAttribute("data-label") ?? "");
}

/** @param {string[]} names @param {string[]} colours @param {string} error */
export function showLegend(names, colours, error) {
  const entries = [...names, say("errors")].map((name, label) => {
    const entry = document.createElement("li");
    entry.textContent = name;
    entry.style.setProperty("--swatch", label < names.length ? colours[label] : error);
    return entry;
  });
  find("#legend").replaceChildren(...entries);
}

/** Rounded down, so that a network that errs never shows 100%. @param {Session} session */
export function showProgress({ curve, test, training }) {
  const [steps, accuracy] = curve[curve.length - 1];
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent", maximumFractionDigits: 1 });
  find("#accuracy").textContent = test.labels.length ? percent.format(Math.floor(1000 * accuracy + 1e-9) / 1000) : "—";
  find("#measured").textContent = say(test === training ? "on_own_points" : "on_fresh_points", {
    count: test.labels.length,
    steps,
  });
  find("#measured").hidden = !test.labels.length;
  const corners = curve.map(([step, share]) => `${(100 * step) / Math.max(steps, 100)},${100 - 100 * share}`);
  find("#curve polyline").setAttribute("points", corners.join(" "));
}

/** @param {Session} session @param {number} moment */
export function showMoment({ layers, end }, moment) {
  const step = Math.max(Math.ceil(moment) - 1, 0);
  const layer = Math.floor(step / STEPS_A_LAYER);
  const key = ["multiply", "add", "activate"][step % STEPS_A_LAYER];
  const activation =
    document.querySelector(`option[value="${layers[layer].activation}"]`)?.textContent ?? layers[layer].activation;
  const text = say(moment === 0 ? "input" : moment === end ? "last_layer" : key, { layer: layer + 1, activation });
  find("#moment").textContent = find("#scrub").ariaValueText = text;
}

/** That of the video which linked here, if any. @param {string} video */
export function showChallenge(video) {
  const language = document.documentElement.lang;
  const challenge = content.words[language][`${video}_challenge`];
  find("#challenge").hidden = !challenge;
  find("#challenge span").textContent = challenge;
  find("#challenge a").setAttribute("href", `index.html#${language}-${encodeURIComponent(video)}`);
}
