// The set-up, which the address holds. The form is the one place where it is kept, and where its limits stand.

export const MOST_MARKS = 200;
const STEPS = 1295; // two digits in base 36
const REACH = 2;

/** @param {number[][]} marks Each is x, y and a class. */
export function textOf(marks) {
  const digits = (/** @type {number} */ at) =>
    Math.round(((Math.min(Math.max(at / REACH, -1), 1) + 1) * STEPS) / 2)
      .toString(36)
      .padStart(2, "0");
  return marks.map(([x, y, label]) => digits(x) + digits(y) + label).join("");
}

/** @param {string} text */
export function marksIn(text) {
  const place = (/** @type {string} */ digits) => REACH * ((2 * Number.parseInt(digits, 36)) / STEPS - 1);
  return [...text.matchAll(/([0-9a-z]{2})([0-9a-z]{2})([01])/g)]
    .slice(0, MOST_MARKS)
    .map(([, x, y, label]) => [place(x), place(y), Number(label)]);
}

/** @param {HTMLFormElement} form @returns {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
const fieldsOf = (form) => form.querySelectorAll("[name]");

/** What is missing or wrong goes back to its default. @param {HTMLFormElement} form */
export function mend(form) {
  for (const field of fieldsOf(form))
    if (!field.value || !field.checkValidity()) field.value = field.dataset.default ?? "";
}

/** @param {HTMLFormElement} form */
export function readAddress(form) {
  const given = new URLSearchParams(location.hash.slice(1));
  const browser = navigator.language.split("-")[0];
  for (const field of fieldsOf(form)) field.value = given.get(field.name) ?? (field.name === "lang" ? browser : "");
  mend(form);
}

/** @param {HTMLFormElement} form */
export function writeAddress(form) {
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  if (location.protocol !== "about:") history.replaceState(null, "", `#${new URLSearchParams(entries)}`);
}
