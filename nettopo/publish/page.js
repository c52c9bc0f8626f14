const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const courses = all(".course");

function showLanguage() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const preferred = courses.find((course) => navigator.language.startsWith(course.lang));
  const shown = target?.closest(".course") ?? preferred ?? courses[0];
  for (const course of courses) {
    course.hidden = course !== shown;
    if (course.hidden) all("video", course).forEach((video) => video.pause());
  }
  for (const link of all(".languages a")) link.setAttribute("aria-current", link.lang === shown.lang);
  document.documentElement.lang = shown.lang;
  document.title = shown.querySelector("h1").textContent;
  target?.scrollIntoView();
}
addEventListener("hashchange", showLanguage);
showLanguage();

// The switch stays on the video that the reader has reached.
for (const link of all(".languages a")) {
  link.addEventListener("click", () => {
    const reached = all(".course:not([hidden]) article").findLast((a) => a.getBoundingClientRect().top < innerHeight / 3);
    const twin = reached && link.lang + reached.id.slice(reached.id.indexOf("-"));
    link.hash = twin && document.getElementById(twin) ? twin : link.lang;
  });
}

for (const article of all("article")) {
  const video = article.querySelector("video");
  const track = article.querySelector("track");
  // A page opened from disk may not load a track file, so it gets the same text from the page itself.
  if (location.protocol === "file:") track.src = URL.createObjectURL(new Blob([track.dataset.text], { type: "text/vtt" }));
  if ("on" in track.dataset) track.track.mode = "showing";

  for (const button of all("[data-start]", article)) {
    button.addEventListener("click", () => {
      video.currentTime = Number(button.dataset.start);
      video.play();
      video.scrollIntoView({ block: "nearest" });
    });
  }
  video.addEventListener("play", () => all("video").forEach((other) => other !== video && other.pause()));
  video.addEventListener("timeupdate", () => {
    for (const button of all("[data-end]", article)) {
      const time = video.currentTime + 0.001;
      button.setAttribute("aria-current", button.dataset.start <= time && time < button.dataset.end);
    }
  });
}

for (const button of all("[data-copied]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const code = button.parentElement.querySelector("code");
    // Plain http has no clipboard, so leave the text selected too.
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
