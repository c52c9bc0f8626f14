// The address names a language, a video, an edition and a moment: #en-disk_ring&beat=ridge&t=2&edition=light.
// A beat is the same in every language and edition, though its time is not.

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
const all = (selector, root = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];
/** @param {Element} element @param {string} selector */
const around = (element, selector) => /** @type {HTMLElement} */ (element.closest(selector));
/** @param {HTMLElement} edition */
const videoOf = (edition) => /** @type {HTMLVideoElement} */ (edition.querySelector("video"));
const courses = all(".course");
const JUST_AFTER = 0.001; // seconds, so that rounding never lands on the beat before

/** @type {HTMLElement | undefined} The edition that was used last. */
let current;
/** @type {{focus?: string, plays?: boolean}} What a switch asks of the edition that it leads to. */
let handedOver = {};

/** @param {HTMLElement} edition */
function addressOf(edition, language = around(edition, ".course").lang, name = edition.dataset.edition ?? "") {
  const time = videoOf(edition).currentTime + JUST_AFTER;
  const beat = all("[data-beat]", edition).findLast((button) => Number(button.dataset.start) <= time);
  const seconds = Math.floor(time - Number(beat?.dataset.start ?? 0));
  const isElsewhere = language !== around(edition, ".course").lang || name !== edition.dataset.edition;
  const parts = new URLSearchParams();
  if (beat) parts.set("beat", beat.dataset.beat ?? "");
  if (seconds && !(isElsewhere && beat)) parts.set("t", String(seconds));
  if (name !== "dark") parts.set("edition", name);
  return `#${language}-${encodeURIComponent(around(edition, "article").dataset.video ?? "")}${parts.size ? `&${parts}` : ""}`;
}

/** @param {HTMLElement} edition */
function noteMoment(edition) {
  if (!edition.checkVisibility()) return;
  current = edition;
  if (location.hash !== addressOf(edition)) history.replaceState(null, "", addressOf(edition));
  for (const link of [...all("[data-language]", edition), ...all(".languages a")])
    link.setAttribute("href", addressOf(edition, link.lang));
  const time = videoOf(edition).currentTime + JUST_AFTER;
  for (const button of all(".chapters button", edition)) {
    button.ariaCurrent = String(Number(button.dataset.start) <= time && time < Number(button.dataset.end));
  }
}

/** @param {HTMLElement} edition @param {number} seconds @param {boolean} plays */
function goTo(edition, seconds, plays) {
  const video = videoOf(edition);
  if (seconds) video.preload = "metadata";
  video.currentTime = seconds;
  if (plays) video.play().catch(() => {}); // screen.js mends a failed load
  around(video, ".screen").scrollIntoView({ block: "nearest" });
  noteMoment(edition);
}

function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1)); // unlike decodeURIComponent, it takes a stray %
  const target = document.getElementById([...parts.keys()][0] ?? "");
  const named = courses.find((course) => location.hash.startsWith(`#${course.lang}`));
  const shown =
    target?.closest(".course") ??
    named ??
    courses.find((course) => navigator.language.startsWith(course.lang)) ??
    courses[0];
  for (const video of document.querySelectorAll("video")) video.pause();
  for (const course of courses) course.hidden = course !== shown;
  for (const link of all(".languages a")) link.ariaCurrent = String(link.lang === shown.id);
  document.documentElement.lang = shown.id;
  document.title = all("h1", shown)[0].textContent ?? "";
  if (target?.matches("article")) openVideo(target, parts);
  handedOver = {};
}

/** @param {HTMLElement} article @param {URLSearchParams} parts */
function openVideo(article, parts) {
  const editions = all(".edition", article);
  const edition = editions.find((each) => each.dataset.edition === parts.get("edition")) ?? editions[0];
  for (const each of editions) each.hidden = each !== edition;
  const beat = all("[data-beat]", edition).find((button) => button.dataset.beat === parts.get("beat"));
  article.scrollIntoView();
  goTo(
    edition,
    Number(beat?.dataset.start ?? 0) + Math.max(Number.parseInt(parts.get("t") ?? "", 10) || 0, 0),
    !!handedOver.plays,
  );
  if (!beat && !handedOver.focus) article.scrollIntoView(); // a link from the contents shows the title
  all(handedOver.focus ?? "video", edition)[0]?.focus({ preventScroll: true });
}

/** @param {string} focus */
const handOver = (focus) => {
  handedOver = { focus, plays: current && !videoOf(current).paused };
};

for (const edition of all(".edition")) {
  const video = videoOf(edition);
  for (const name of ["play", "seeking", "timeupdate"]) {
    video.addEventListener(name, () => (name !== "timeupdate" || edition === current) && noteMoment(edition));
  }
  video.addEventListener("play", () => {
    for (const other of document.querySelectorAll("video")) if (other !== video) other.pause();
  });
  for (const button of all("[data-start]", edition))
    button.addEventListener("click", () => goTo(edition, Number(button.dataset.start), true));
  for (const link of all("[data-language]", edition)) {
    link.addEventListener("click", () => {
      noteMoment(edition);
      handOver("[data-language]");
    });
  }
  const menu = edition.querySelector("select");
  menu?.addEventListener("change", () => {
    noteMoment(edition);
    handOver("select");
    location.hash = addressOf(edition, undefined, menu.value);
    menu.value = edition.dataset.edition ?? "";
  });
}

for (const button of all("[data-copied]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const [code] = all("code", around(button, ".snippet"));
    getSelection()?.selectAllChildren(code); // plain http has no clipboard, so leave the text selected too
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = button.dataset.copied ?? "";
    setTimeout(() => button.replaceChildren(label ?? ""), 2000);
  });
}

// With no --base-url, a served page knows best where its files are.
const isServed = location.protocol.startsWith("http");
const folder = new URL(".", location.href).href.replaceAll("&", "%26").replaceAll("'", "%27");
for (const base of isServed ? all("[data-base]") : []) base.textContent = folder;
for (const warning of all(".no-address"))
  warning.hidden = isServed && !/^(localhost|127\..*|\[::1\])$/.test(location.hostname);

history.scrollRestoration = "manual";
addEventListener("hashchange", followAddress);
followAddress();
