import pytest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a" * (2 * 1024 * 1024 + 1), "2 MB"),
        ("[a](" * 5000, "too dense"),
        ("*a* " * 45_000, "too dense"),
        ("[" * 200_000, "marks"),
        ("<b>" * 20_000, "HTML tags"),
        ("a\n" * 200_000, "lines"),
        ("- a\n" * 50_000, "too many blocks"),
        (">" * 500, "nest too deeply"),
        ("---\na: " + "[" * 21 + "]" * 21 + "\n---\n", "20 levels"),
        ("---\na: &x [1]\nb: *x\n---\n", "aliases"),
        ("---\na: [" + "1," * 60_000 + "]\n---\n", "values"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused_by_name(mortal, text, words):
    errors = mortal.write({"notes/Big.md": text}).errors
    assert "content/notes/Big.md:" in errors
    assert words in errors
    assert len(errors) < 600


def test_long_honest_files_are_within_the_limits(mortal):
    prose = ("The mule would *not* go into the [[Reedham|town]]. " + "It rained. " * 40 + "\n\n") * 3500
    index = "".join(f"[[Missing page {n}]]\n" for n in range(4000))
    result = mortal.write({"notes/Long.md": prose, "notes/Index.md": index}).run("check")
    assert "4,000 warnings" in result.stdout
    assert len(result.stderr.splitlines()) < 35
    assert len(mortal.run("check", "--all").stderr.splitlines()) == 3 * 4000


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda n: "".join(f"{'  ' * depth}- a\n" for depth in range(n)), 20),
        (lambda n: "- a\n" * n, 40_000),
        (lambda n: "a\n\n" * n, 40_000),
        (lambda n: f"---\ntags: {'a' * n}\n---\n", 10_000),
        (lambda n: f"---\ntags: [{', '.join(map(str, range(n)))}]\n---\n", 200),
        (lambda n: f"---\na: {'{a: ' * (n - 1)}1{'}' * (n - 1)}\n---\n", 20),
    ],
    ids=["lists", "items", "paragraphs", "tag", "tags", "YAML"],
)
def test_the_manuals_limit_is_the_last_that_is_accepted(mortal, text, limit):
    mortal.write({"notes/Big.md": text(limit)}).run("check")
    assert "Big.md" in mortal.write({"notes/Big.md": text(limit + 1)}).errors
