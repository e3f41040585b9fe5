"""Bounds on a text's size, so that no file can hold up a build. They count; they never time."""

import re

from generator.problems import Refusal

MOST_LINES = 100_000
MOST_MARKS = 100_000
MOST_STEPS = 8_000_000
MOST_TAGS = 10_000
_MARKS = (*"*_`[<&\\|~=@", "%%", "://", "www.")
_PLAIN_ADDRESS = re.compile(r"\]\([^()\"']{0,2000}+\)")


def marks(text: str) -> int:
    return sum([text.count(mark) for mark in _MARKS if mark[0] in text])


def refuse_oversized(text: str) -> None:
    if len(text) <= min(MOST_LINES, MOST_MARKS, MOST_TAGS):
        return
    for count, most, what in (
        (text.count("\n"), MOST_LINES, "lines"),
        (marks(text), MOST_MARKS, "marks such as * [ < and |"),
        (text.count("<"), MOST_TAGS, "HTML tags"),
    ):
        if count > most:
            raise Refusal(f"this file has {count:,} {what}, and the limit is {most:,}", "Split it into several files.")


class Budget:
    """Python-Markdown copies a paragraph for each mark in it, and rereads it for each link that it can't close."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int, line: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refusal(
                "the markup up to here is too dense to convert quickly",
                "Close any unfinished links, break long paragraphs, or split the file. A code block takes any text.",
                line=line + 1,
            )

    def spend_on(self, run: str, line: int) -> None:
        unclosed = run.count("](") - len(_PLAIN_ADDRESS.findall(run)) if "](" in run else 0
        if formulas := run.count("$") // 2:
            self.spend(formulas * (1000 + len(run) // 200) + len(run) * 10, line)
        self.spend(len(run) * unclosed + (marks(run) + run.count("\n") + 1) * (60 + len(run) // 200), line)
