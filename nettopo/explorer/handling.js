// Mouse, touch and keys on a panel and on its marker.

/** @type {Record<string, number[]>} Right and down. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIXELS_A_PRESS = 12;

/** Where a pointer is, from −1 to 1 across and up. @param {Element} canvas @param {{clientX: number, clientY: number}} pointer */
export function placeOn(canvas, { clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const place = [(2 * (clientX - box.left)) / box.width - 1, 1 - (2 * (clientY - box.top)) / box.height];
  return place.map((at) => Math.min(Math.max(at, -1), 1));
}

/** A drag or an arrow key, as a move in pixels and the pointer's new position.
 * @param {HTMLElement} element @param {(right: number, down: number, to: {clientX: number, clientY: number}) => void} move */
export function onMove(element, move) {
  let last = { clientX: 0, clientY: 0 };
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    last = event;
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    move(event.clientX - last.clientX, event.clientY - last.clientY, event);
    last = event;
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[right, down], box] = [
      ARROWS[event.key].map((way) => way * PIXELS_A_PRESS),
      element.getBoundingClientRect(),
    ];
    move(right, down, { clientX: box.left + box.width / 2 + right, clientY: box.top + box.height / 2 + down });
  });
}

/** @param {HTMLElement} marker @param {ArrayLike<number>} place */
export function putAt(marker, place) {
  marker.style.left = `${50 + 50 * place[0]}%`;
  marker.style.top = `${50 - 50 * place[1]}%`;
}
