"""What reads one file: its gate, its problems, and all that it may know of the other files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from generator.markup.syntax import WIKILINK, folded, wikilink
from generator.problems import Problem, Refusal, Where
from generator.public import Public
from generator.reading.headers import values
from generator.reading.headers.names import AlreadyReported, Glossary
from generator.reading.headers.nodes import Node
from generator.reading.secrets.gate import Gate, Wording, with_links_as_labels
from generator.reading.secrets.inventory import Secret, header_secrets, private_notes


class Reader:
    def __init__(self, file: str, glossary: Glossary) -> None:
        self.file = file
        self.glossary = glossary
        self.gate = Gate(glossary.labels)
        self.problems: list[Problem] = []

    @contextmanager
    def reporting(self, line: int = 1) -> Iterator[None]:
        """Note a mistake and carry on, so that one run finds them all."""
        try:
            yield
        except Refusal as refusal:
            self.report(refusal, line)
        except AlreadyReported:
            pass

    def report(self, refusal: Refusal, line: int = 1) -> None:
        self.problems.append(refusal.at(Where(self.file, line)))

    def place_under(self, key: str, since: int) -> None:
        """Notes that the errors from number `since` on were found inside one key."""
        for n, problem in enumerate(self.problems[since:], since):
            if problem.level == "error":
                self.problems[n] = problem._replace(field=(key, *problem.field))

    def warn(self, line: int, message: str, remedy: str, kind: str) -> None:
        self.problems.append(Problem("warning", Where(self.file, line), message, remedy, kind))

    def aside(self) -> "Reader":
        """Another reader of the same file, for a look that must leave no problem and no record here."""
        return Reader(self.file, self.glossary)

    def secrets(self) -> list[Secret]:
        """What the gate has cut so far, for `check --secrets`."""
        return header_secrets(self.file, self.gate.cuts)

    def private_notes(self, since: int = 0) -> str:
        """In the DM's view, the text of the gate's cuts from number `since` on. For the players it is empty."""
        return private_notes(self.gate.cuts[since:], self.glossary.labels) if self.glossary.dm else ""

    def name(self, node: Node) -> str:
        """A name to look up, less its comments."""
        return values.scalar(self.gate.uncommented(node))

    def text(self, node: Node, wording: Wording) -> Public:
        """A value to show, with each link as its label."""
        return with_links_as_labels(self.markdown(node, wording))

    def markdown(self, node: Node, wording: Wording) -> Public:
        """A value to show, with its links. A bare one to a page that the players lack earns a warning."""
        markdown = self.gate.markdown(node, wording)
        if "[[" in markdown:
            for found in re.finditer(WIKILINK, markdown):
                link = wikilink(found[2])
                is_hidden = self.spells_a_secret(link.target)
                if not link.label and (is_hidden or _page_name(link.target) in self.glossary.unpublished_names):
                    self.problems.append(spelled_secret(Where(self.file, node.line), link.target, is_hidden=is_hidden))
        return markdown

    def mind_hidden_names(self, node: Node, shown: str) -> None:
        """Warn of a value that is a hidden page's name, typed plainly."""
        if folded(shown) in self.glossary.hidden_names and "[" not in node.value:
            self.problems.append(spelled_secret(Where(self.file, node.line), shown))

    def spells_a_secret(self, name: str) -> bool:
        return _page_name(name) in self.glossary.hidden_names


def _page_name(target: str) -> str:
    return folded(target.partition("#")[0].rpartition("/")[2].removesuffix(".md"))


def spelled_secret(where: Where, name: str, *, is_hidden: bool = True) -> Problem:
    if is_hidden:
        message = f'this spells the name of the hidden page "{name}"'
    else:
        message = f'this spells the name of "{name}", which is not published'
    return Problem("warning", where, message, f"Give it a label, as in [[{name}|a stranger]].", "hidden name")
