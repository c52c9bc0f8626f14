// What every player needs: its poster when it is near, its captions, and a way back from a failed load.

const nearTheView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) target.setAttribute("poster", target.getAttribute("data-poster") ?? "");
    }
  },
  { rootMargin: "200px" },
);

for (const video of document.querySelectorAll("video")) {
  nearTheView.observe(video);
  // A page opened from disk may not load a track's file, so the text stands in the page itself.
  const track = /** @type {HTMLTrackElement} */ (video.querySelector("track"));
  track.src = `data:text/vtt;charset=utf-8,${encodeURIComponent(track.dataset.text ?? "")}`;
  // After an error a player stays dead. Given its address anew, it fetches nothing until the next tap; load() would.
  let wasTapped = false;
  video.addEventListener("play", () => {
    wasTapped = true;
  });
  video.addEventListener("error", () => {
    if (!wasTapped && video.preload === "none") return; // a browser that fetches regardless would never stop
    const reached = video.currentTime;
    wasTapped = false;
    video.preload = "none";
    video.setAttribute("src", video.currentSrc);
    video.currentTime = reached;
  });
}
