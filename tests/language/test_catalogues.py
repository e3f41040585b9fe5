"""The shipped catalogues are whole, sound and up to date. `make phrases` mends the last."""

import ast
import re

import pytest
from jinja2 import Environment, nodes

from generator.language.catalogue import SHIPPED, TEMPLATE
from generator.language.extracting import IN_PYTHON, entries_of, extracted, our_sources, updated
from generator.language.po_files import our_phrases, read_po

LANGUAGES = ("de", "es", "fr", "pl")
# All that a template says itself. These are for the DM.
FOR_THE_DM = {
    "The DM's view. Whatever is marked like this is hidden from the players.",
    "Click the map for a pin's position.",
    "Its events, as typed",
}


def test_the_catalogues_have_just_the_phrases_of_the_code():
    phrases = extracted()
    assert TEMPLATE.read_text(encoding="utf-8") == entries_of(phrases)
    assert sorted(path.stem for path in SHIPPED.glob("*.po")) == list(LANGUAGES)
    for path in SHIPPED.glob("*.po"):
        assert path.read_text(encoding="utf-8") == updated(path, phrases)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_is_translated_with_its_own_placeholders(language):
    text = (SHIPPED / f"{language}.po").read_text(encoding="utf-8")
    found = read_po(text, None, our_phrases())
    assert ([(it.line, it.message) for it in found.mistakes], found.unknown) == ([], [])
    assert found.wordings.keys() == our_phrases().keys()
    assert "model-written" in text.partition("msgid")[0]


def test_babel_finds_every_phrase_that_python_does():
    """It misses one inside an f-string, and takes two phrases that differ only in having plurals for one."""
    said = {}
    for _, path in (source for source in our_sources() if source[1].suffix == ".py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
            texts = [it.value for it in node.args if isinstance(it, ast.Constant)] if name in IN_PYTHON else []
            if len(texts) > name.endswith("_as"):
                key = tuple(texts[:2]) if name.endswith("_as") else (None, texts[0])
                said.setdefault(key, set()).add(name in ("plural", "plural_phrase", "agreeing"))
    assert len(said) > 500
    assert said == {key: {it.pluralizable} for key, it in our_phrases().items() if key in said}


def test_no_template_has_a_word_outside_a_phrase():
    found = set()
    for _, path in (source for source in our_sources() if source[1].suffix == ".html"):
        tree = Environment(extensions=["jinja2.ext.i18n"]).parse(path.read_text(encoding="utf-8"))
        html = "".join(it.data for it in tree.find_all(nodes.TemplateData))
        labels = re.findall(r' (?:aria-label|alt|title|placeholder)="([^"]*)"', html)
        texts = re.sub(r'<(?:"[^"]*"|[^>"])*>', "", html).splitlines()
        found |= {text.strip() for text in (*labels, *texts) if re.search("[A-Za-z]{2}", text)}
    assert {text for text in found if not re.match(r'(class|src)="|state$', text)} == FOR_THE_DM
