import numpy as np
import pytest
from helpers import rgb
from hypothesis import given
from hypothesis import strategies as st

from nettopo import NettopoError
from nettopo.course.languages import BUILT_IN
from nettopo.film.words.script import Script, format_value, maths, use_language
from nettopo.film.words.typeset import literal, typeset
from nettopo.output.manifest import Manifest, Span
from nettopo.theme import THEMES


def outline(markup):
    return np.concatenate(list(typeset(markup).outlines.values()))


@pytest.mark.parametrize("text", ["#(1+1)", "a//b", "$5", "a<b", '"];#x', "\\n", "*a*_b_", "--", "@x", "Ёж"])
def test_text_shows_each_of_its_characters(text):
    assert len(outline(literal(text))) == sum(len(outline(literal(character))) for character in text)


def test_a_value_is_never_read_as_a_template():
    script = Script("scene", {"key": "<a>{name}</a> and $W$ for $$5"}, BUILT_IN["en"])
    phrase = script.phrase("key", {"name": "$x$ <b>{name}"})
    assert phrase.text == "$x$ <b>{name} and W for $5" and len(typeset(phrase.markup).outlines) == 2
    with pytest.raises(NettopoError, match=r"other\.en"):
        script.phrase("other", {})


def test_a_fraction_keeps_its_bar():
    assert len(outline("$1/2$")) == len(outline("$1^2$")) + 16


@given(st.floats(0, 1, exclude_max=True))
def test_an_error_never_rounds_to_100_percent(accuracy):
    assert 100 * accuracy - 0.1001 < float(format_value(accuracy, "percent")[:-1]) < 100


def test_russian_has_decimal_commas():
    use_language(BUILT_IN["ru"])
    assert format_value(0.99999, "percent") == "99,9%" and format_value(-1.5, ".1f") == "−1,5"


def test_subtitles_escape_markup():
    manifest = Manifest("n", "en", "dark", False, "", "", 2, 2, 1, cues=[Span("k", "a<b --> &", 0.5, 3661)])
    assert manifest.vtt() == "WEBVTT\n\n00:00:00.500 --> 01:01:01.000\na&lt;b --&gt; &amp;\n"


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_colours_stand_out_from_the_background(theme):
    def luminance(colour):
        channels = rgb(colour) / 255
        return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    for colour in (*theme.classes, theme.error, theme.ink, theme.muted):
        darker, lighter = sorted(luminance(each) + 0.05 for each in (colour, theme.background))
        assert lighter / darker >= 3, colour


def test_names_in_a_script_without_a_font_still_differ():
    assert not np.array_equal(outline(literal("猫")), outline(literal("犬")))


def test_cues_are_in_order_and_no_blank_line_ends_one():
    cues = [Span("b", "late", 2, 9), Span("a", "one\n\n \ntwo", 0, 1), Span("c", "after the end", 5, 6)]
    manifest = Manifest("n", "en", "dark", False, "", "", 2, 2, 1, cues=cues)
    manifest.close(3)
    assert (
        manifest.vtt() == "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\none\ntwo\n\n00:00:02.000 --> 00:00:03.000\nlate\n"
    )
    assert manifest.srt().count("\n\n") == 1


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("tanh(W x + b_1)", "tanh(Wx + b₁)"),
        ("ReLU(Wx)", "ReLU(Wx)"),
        ("alpha <= 1/2", "α ≤ 1/2"),
        ("RR^n -> sqrt(x + 1)", "ℝⁿ → √(x + 1)"),
        ('upright("det") W', "det W"),
    ],
)
def test_subtitles_get_maths_as_it_reads(source, text):
    assert maths(source).text == text
