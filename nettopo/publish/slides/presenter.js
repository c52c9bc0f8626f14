// Two players take turns. The one behind gets the next clip, and comes forward only once it has a picture.
const clips = [...document.querySelectorAll('script[type="video/mp4"]')];
const menu = /** @type {HTMLSelectElement} */ (document.querySelector("select"));
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const FORWARDS = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const BACKWARDS = ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"];
const NEAR_THE_END = 0.001; // seconds

let [front, back] = document.querySelectorAll("video");
let current = 0;
let hasStarted = false;
let loading = new AbortController();

/** @param {number} index */
function addressOf(index) {
  const text = atob(clips[index].textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  return URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
}

/** @param {number} index @param {"play" | "start" | "end"} how */
function show(index, how) {
  current = Math.min(Math.max(index, 0), clips.length - 1);
  hasStarted = how !== "start";
  loading.abort();
  loading = new AbortController();
  const once = { once: true, signal: loading.signal };
  const comeForward = () => {
    [front, back] = [back, front];
    front.classList.add("front");
    back.classList.remove("front");
    if (how === "play") front.play().catch(() => {}); // a quick second press interrupts it
  };
  front.pause();
  URL.revokeObjectURL(back.src);
  back.src = addressOf(current);
  back.addEventListener(how === "end" ? "seeked" : "loadeddata", comeForward, once);
  if (how === "end") back.addEventListener("loadeddata", () => (back.currentTime = back.duration - NEAR_THE_END), once);
  history.replaceState(null, "", `#${current + 1}`);
  find("output").textContent = `${current + 1} / ${clips.length}`;
  find("#words").textContent = clips[current].getAttribute("data-words");
  menu.selectedIndex = [...menu.options].findLastIndex((option) => Number(option.value) <= current);
}

function forwards() {
  document.body.classList.add("presenting");
  if (!hasStarted) show(current, "play");
  else if (current < clips.length - 1) show(current + 1, "play");
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

addEventListener("keydown", (event) => {
  const isOnControl = event.target !== document.body && !event.key.startsWith("Page");
  if (event.ctrlKey || event.metaKey || event.altKey || isOnControl) return;
  if (FORWARDS.includes(event.key)) forwards();
  else if (BACKWARDS.includes(event.key)) show(current - 1, current ? "end" : "start");
  else if (event.key === "Home") show(0, "start");
  else if (event.key === "End") show(clips.length - 1, "end");
  else if (event.code === "KeyR") show(current, "play");
  else if (event.code === "KeyF" || event.key === "F5")
    toggleFullScreen(); // a clicker's start button sends F5
  else return;
  event.preventDefault();
});
for (const player of [front, back]) {
  player.addEventListener("click", (event) => (event.clientX < innerWidth / 4 ? show(current - 1, "end") : forwards()));
}
menu.addEventListener("change", () => {
  show(Number(menu.value), "start");
  menu.blur();
});
find("button").addEventListener("click", () => {
  toggleFullScreen();
  find("button").blur();
});
const showAddressed = () => show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1, "start");
addEventListener("hashchange", showAddressed);
showAddressed();
