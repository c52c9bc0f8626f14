#let handout = json("handout.json")
#set document(title: handout.title)
#set text(font: "Inter", size: 9.5pt, lang: handout.language)
#set page(
  paper: "a4",
  margin: (x: 15mm, top: 15mm, bottom: 18mm),
  footer: context text(7pt, gray.darken(30%))[#handout.author #handout.credit #h(1fr) #counter(page).display()],
)
#show heading: set text(17pt)

#for video in handout.videos {
  pagebreak(weak: true)
  heading(video.title)
  block(below: 5mm, text(11pt, video.summary))
  grid(
    columns: (1fr, 1fr),
    column-gutter: 6mm,
    row-gutter: 5mm,
    ..video.beats.enumerate(start: 1).map(((number, beat)) => block(breakable: false)[
      #block(below: 2mm, radius: 1.5mm, clip: true, stroke: 0.3pt + gray, image(beat.still, width: 100%))
      #strong[#number] #h(1mm) #beat.words
    ]),
  )
}
