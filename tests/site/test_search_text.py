"""What search is given of a page."""

import pytest

from generator.site.search.text import searched_blocks
from generator.site.search.words import terms_in


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<p>Out</p><p data-pagefind-body>In <b>b</b>old<br>line</p>Out", ["In bold line"]),
        ("<dl data-pagefind-body><dt>Race</dt><dd>Elf &amp; <i>orc</i></dd></dl>", ["Race", "Elf & orc"]),
        ("<p data-pagefind-body>a<i data-pagefind-ignore>no<b data-pagefind-body>b</b></i></p>", ["a b"]),
        ('<p data-pagefind-body>Orc<sup><a href="#fn:1">1</a></sup> 1<sup>st</sup></p>', ["Orc 1 1st"]),
        ('<p data-pagefind-body>Six.<a href="#fnref:1">↩</a></p>', ["Six."]),
        ("<ul data-pagefind-body><li>One<li data-pagefind-ignore>No</ul><p>Out", ["One"]),
        ("<div data-pagefind-body><script>a<b</script><!-- <p>no --><nav>no</nav><svg><g/>no</svg>In", ["In"]),
        ("<DIV title='a > b' data-pagefind-body><img data-pagefind-ignore>In</DIV>Out", ["In"]),
        ('<p data-pagefind-body><a href="data-pagefind-ignore">In</a></p>', ["In"]),
    ],
)
def test_only_marked_text_is_searched(html, texts):
    blocks = searched_blocks(f"<title>Tab</title><h1>Title</h1>{html}")
    assert blocks == [("h1", "Title"), *(("p", text) for text in texts)]


def test_a_page_that_only_mentions_the_mark_is_not_searched():
    assert searched_blocks('<h1>Title</h1><a title="data-pagefind-body">data-pagefind-body</a>') == []


def test_a_page_with_no_heading_has_the_title_of_its_tab():
    assert searched_blocks("<title>Tab</title><h2 data-pagefind-body>In</h2>") == [("h1", "Tab"), ("h2", "In")]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("K’thara’s", {"k'thara's", "k'thara", "thara's", "thara"}),
        ("2d6+3, half‑elf", {"2d6", "3", "half", "elf"}),
        ("3.5. 1½", {"3.5", "5", "1", "1/2", "2"}),
        ("'Épée'", {"epee"}),
        ("Orc竜の洞", {"orc", "竜の", "の洞", "洞"}),
    ],
)
def test_the_terms_of_a_text(text, terms):
    assert terms_in(text) == terms
