"""templates/messages.po, and `bloodied words`."""

import re

import pytest

from tests.language.pseudo import fill_in
from tests.table import day

FALL = "mortal_wounds: Brann, by: Sela, roll: 12"
WEEKS = 'msgid "%(num)s week"\nmsgid_plural "%(num)s weeks"\n'


def with_template(table, name, text):
    path = table.root / "templates" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return table


def with_words(table, text):
    return with_template(table, "messages.po", text)


@pytest.mark.parametrize("language", ["en", "de", "pl", "qqq"])
def test_a_new_file_changes_nothing_and_is_never_overwritten(mortal, language):
    before = mortal.set(language=language).log(0, FALL).page("")
    assert "Wrote templates/messages.po" in mortal.run("words").stdout
    assert (mortal.page(""), mortal.run("check").stderr) == (before, "")
    with_words(mortal, "# Mine")
    assert "is there already" in mortal.run("words", status=1).stderr
    assert (mortal.root / "templates/messages.po").read_text() == "# Mine"


@pytest.mark.parametrize("language", ["en", "de", "fi"])
@pytest.mark.parametrize("opening", ["", "\ufeff"])
def test_one_phrase_is_changed_in_any_language(mortal, language, opening):
    with_words(mortal.set(language=language), f'{opening}msgid "Search"\r\nmsgstr  "Späh"\r\n')
    assert ">Späh</a>" in mortal.page("")
    assert ("Regeln" in mortal.page("")) == (language == "de")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('msgid "Level %(level)s"\nmsgstr "Stufe %(stufe)s"', 2, "has no %(stufe)s"),
        ('\n\nmsgid "Level %(level)s"\nmsgstr "Stufe"', 4, "leaves out %(level)s"),
        ('msgid "Level %(level)s"\nmsgstr "Stufe {level}"', 2, "leaves out %(level)s"),
        ('msgid "Level %(level)s"\nmsgstr "%(level.__class__)s"', 2, "is no placeholder"),
        ('msgid "Level %(level)s"\nmsgstr "%(level)999999999s"', 2, "is no placeholder"),
        ('msgid "Level %(level)s"\nmsgstr "%(level)r"', 2, "is no placeholder"),
        ('msgid "Search"\nmsgstr "100 % Suche"', 2, "write %%"),
        ('msgid "Search"\nmsgstr "Suche', 2, "straight quotes"),
        ('msgid "Search"\nmsgstr „Suche“', 2, "straight quotes"),
        ('msgid "Search"\nmsgstr "Die "Suche""', 2, "straight quotes"),
        ('msgid "Search"\n\nmsgid "Rules"\nmsgstr "Regeln"', 1, "missing msgstr"),
        ('msgstr "Suche"', 1, "no msgid"),
        ('msgid "Search"\nmsgstr "A"\nmsgid "Search"\nmsgstr "B"', 3, "twice"),
        ('msgid "%(num)s week"\nmsgstr "%(num)s Wochen"', 1, "has plural forms"),
        (f'{WEEKS}msgstr[0] "eine Woche"\nmsgstr[1] "Wochen"', 4, "leaves out %(num)s"),
        (f'{WEEKS}msgstr[0] "eine Woche"\nmsgstr[1] ""', 4, "one plural form"),
        (f'{WEEKS}msgstr[0] "a"\nmsgstr[1] "%(num)s"\nmsgstr[2] "%(num)s"', 1, "more translations"),
        ('msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=(n+7);\\n"', 3, "Plural-Forms"),
        (f'msgid "Search"\nmsgstr "{"x" * 2001}"', 2, "limit"),
        ('msgid "Search"\nmsgstr "Süche"'.encode("cp1252"), 2, "not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_an_error_at_its_line(mortal, text, line, said):
    errors = with_words(mortal.set(language="de"), text).errors
    assert f"templates/messages.po:{line}: error:" in errors
    assert said in errors
    assert mortal.run("log", "treasure", "5").exit_code == 0


def test_a_phrase_that_the_site_lacks_or_another_language_earns_a_warning(mortal):
    with_words(
        mortal.set(language="fr"),
        'msgid ""\nmsgstr "Language: de\\n"\nmsgid "Serch"\nmsgstr "A"\nmsgid "Rules"\nmsgstr "B"',
    )
    warnings = mortal.run("check").stderr
    assert "messages.po:3: warning: the site has no such phrase" in warnings
    assert "is for the language de" in warnings


def test_a_translation_is_text_everywhere(mortal):
    mortal.log(0, FALL, "hire: Odo, wage: 1", "quest: Eels", "loot: Rope").set(game_day="Sunday").on(3)
    story = '![[b]] A[^1]\n\n- [x] B\n\n```mermaid\nC\n```\n\n<iframe src="https://d.example/"></iframe>\n\n[^1]: E'
    mortal.write({"notes/a.md": story, "notes/b.md": "F"}).run("words")
    fill_in(mortal.root, lambda english: f"""{english} <marquee a="'">*b* @everyone""")
    site = mortal.build()
    pages = {name: text for name, text in site.items() if name.endswith((".html", ".xml"))}
    assert [name for name, text in pages.items() if "<marquee" in text or "<em>b" in text] == []
    assert "&lt;marquee" in pages["notes/a/index.html"]
    assert "&lt;marquee" not in pages["feed.xml"].partition('type="html">')[2].partition("</content>")[0]
    assert not re.search(r"(?<!\\)<marquee|@everyone", mortal.run("status", "--chat").stdout)


def test_a_campaigns_own_template_has_phrases_and_filters_in_its_language(mortal):
    filters = '{{ today | full_date }}, {{ today | weekday }}, {{ ["A", "B"] | listed }}, '
    filters += '{{ 120000 | money }}, {{ 2 | counted("week") }}'
    block = f'{{% trans n=3 %}}Audited {{{{ n }}}} times{{% endtrans %}}: {filters}, {{{{ 2 | counted("eel") }}}}'
    with_template(
        mortal, "ledger.html", f'{{% extends "built-in/ledger.html" %}}{{% block main %}}{block}{{% endblock %}}'
    )
    mortal.set(language="de").run("words")
    path = mortal.root / "templates/messages.po"
    blank = 'msgid "Audited %(n)s times"\nmsgstr "'
    path.write_text(path.read_text("utf-8").replace(blank, f"{blank}%(n)s-mal geprüft"), "utf-8")
    assert "3-mal geprüft: 4. Oktober 2026, Sonntag, A und B, 1.200 gp, 2 Wochen, 2 eels" in mortal.words("ledger.html")
    assert mortal.run("check").stderr == ""


def test_new_wording_is_no_change_of_results(mortal):
    mortal.log(0, FALL).log(1, "treasure: 1").run("build")
    with_words(mortal.set(language="de"), 'msgid "seriously wounded"\nmsgstr "arg zerzaust"')
    assert "Arg zerzaust" in mortal.build()[f"sessions/{day(0)}/index.html"]
    assert "changed" not in mortal.result.stdout


def test_a_code_or_a_file_that_does_nothing_is_remarked_on(mortal):
    said = with_template(mortal.set(language="dk"), "messages.po.txt", "").run("check", "--strict").stdout
    assert "No language is known by the code dk" in said
    assert "Left out templates/messages.po.txt" in said


def test_a_space_is_no_translation(mortal):
    assert ">Search</a>" in with_words(mortal, 'msgid "Search"\nmsgstr " "').page("")
