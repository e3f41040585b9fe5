"""A page's opening words."""

import pytest

from generator.markup.to_html import to_html
from tests.table import NOTICES


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (r"It was $\frac{1}{2}$, one<br>day.", "It was 1/2, one day."),
        (r"$1\frac{1}{2}$ days", "1 1/2 days"),
        (r"$\frac{a+1}{2b} < 10^{-2}$", "(a+1)/2b < 10⁻²"),
        (r"$x_1 = 2^{n+1}$ or $\sqrt{2}$ or $\sqrt[3]{x+1}$", "x₁ = 2^(n+1) or √2 or ³√(x+1)"),
        (r"$\binom{5}{2}$ $\text{hit points}$", "(5 choose 2) hit points"),
        (r"$$\begin{aligned}a &= 1 \\ b &= 2\end{aligned}$$", "a = 1; b = 2"),
        ("$100 + 200 + 300 + 400 + 500 = 1500$", "100+200+300+400+500 = 1500"),
        ("10<sup>3</sup> gp on the 2<sup>nd</sup>, ½ each[^a]\n\n[^a]: Or so.", "10³ gp on the 2nd, ½ each"),
        ("one![](a.png)two<br/>three un**bro**ken", "one two three unbroken"),
        ("One.\n\nTwo.\n\n![](a.png)\n\nThree.\n\nFour.", "One. Two. Three."),
    ],
)
def test_numbers_and_words_stay_apart(text, summary):
    assert to_html(text, NOTICES).summary == summary


@pytest.mark.parametrize(
    "line",
    [
        '<span class="nav">[« back](a.md) · [onward »](b.md)</span>',
        "<< [[The Weir]] | [[The Barrow]] >>",
        "**Previous session:** [[The Weir]]\n**Next session:** [[The Barrow]]",
        "Previous: none | Next: [[Session 2]]",
        "⬅️ [[The Weir]]",
        "[Next session](b.md)",
        "prev:: [[The Weir]]",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_line_of_links_to_other_pages_is_skipped(line, gap):
    assert to_html(f"{line}{gap}The wheel had stopped.{gap}{line}", NOTICES).summary == "The wheel had stopped."


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Next we met [[Odo]].", "Next we met Odo."),
        ("[[Brann]], [[Sela]]", "Brann, Sela"),
        ("Back to [[Reedham]].", "Back to Reedham."),
        ("Party: [[Brann]] | [[Sela]]", "Party: Brann | Sela"),
    ],
)
def test_a_story_with_links_is_kept(text, summary):
    assert to_html(text, NOTICES).summary == summary
