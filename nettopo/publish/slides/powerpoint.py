"""A PowerPoint deck with one beat a slide."""

from pathlib import Path

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Emu

from nettopo.publish.slides.deck import Deck, Slide

WIDTH, HEIGHT = Emu(12_192_000), Emu(6_858_000)
TITLE_ONLY = 5  # among the default layouts

# The slide's main sequence, whose one effect plays the movie as soon as the slide is shown.
PLAY_AT_ONCE = """
<p:seq {namespace} concurrent="1" nextAc="seek">
  <p:cTn id="10" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par>
    <p:cTn id="11" fill="hold">
      <p:stCondLst>
        <p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="10"/></p:cond>
      </p:stCondLst>
      <p:childTnLst><p:par><p:cTn id="12" fill="hold">
        <p:stCondLst><p:cond delay="0"/></p:stCondLst>
        <p:childTnLst><p:par>
          <p:cTn id="13" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold" nodeType="afterEffect">
            <p:stCondLst><p:cond delay="0"/></p:stCondLst>
            <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
              <p:cTn id="14" dur="{milliseconds}" fill="hold"/><p:tgtEl><p:spTgt spid="{movie}"/></p:tgtEl>
            </p:cBhvr></p:cmd></p:childTnLst>
          </p:cTn>
        </p:par></p:childTnLst>
      </p:cTn></p:par></p:childTnLst>
    </p:cTn>
  </p:par></p:childTnLst></p:cTn>
  <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
  <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq>
"""


def files_of(slide: Slide) -> tuple[Path, Path]:
    """The poster is the first frame, which shows for a moment before the movie starts."""
    return slide.clip(), slide.saved(slide.first_frame())


def write(deck: Deck, target: Path) -> None:
    presentation = Presentation()
    presentation.slide_width, presentation.slide_height = WIDTH, HEIGHT
    properties = presentation.core_properties
    properties.title, properties.author, properties.comments = deck.title, deck.words["author"], ""
    properties.last_modified_by = "nettopo"
    for slide, (clip, poster) in deck.each(files_of):
        page, manifest = presentation.slides.add_slide(presentation.slide_layouts[TITLE_ONLY]), slide.video.manifest
        page.background.fill.solid()
        page.background.fill.fore_color.rgb = RGBColor(0, 0, 0)
        page.shapes.title.text = manifest.title  # under the movie; it names the slide in the outline
        scale = min(WIDTH / manifest.width, HEIGHT / manifest.height)
        width, height = round(scale * manifest.width), round(scale * manifest.height)
        place = (WIDTH - width) // 2, (HEIGHT - height) // 2, width, height
        movie = page.shapes.add_movie(str(clip), *place, str(poster), "video/mp4")
        milliseconds = round(1000 * (slide.beat.end - slide.beat.start))
        sequence = PLAY_AT_ONCE.format(namespace=nsdecls("p"), movie=movie.shape_id, milliseconds=milliseconds)
        next(page.element.iter(qn("p:video"))).addprevious(parse_xml(sequence))
        page.notes_slide.notes_text_frame.text = slide.words
    presentation.save(str(target))
