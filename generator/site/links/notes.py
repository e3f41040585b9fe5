"""An event's note as HTML. It can link to a page, but it publishes no attachment."""

from html import escape
from urllib.parse import unquote

from markupsafe import Markup

from generator.markup.fragment import Link
from generator.reading.content.page import Page
from generator.site.links.converting import fragment_of, has_markup
from generator.site.links.resolver import Links
from generator.telling.narrator import Outcome


class Notes:
    """Every note's links are followed at once, since a page lists those that link to it."""

    def __init__(self, links: Links, outcomes: list[Outcome], by_file: dict[str, Page]) -> None:
        self.links = links
        self.html: dict[tuple[str, str], Markup] = {}  # By file and Markdown.
        for outcome in outcomes:
            if outcome.where and outcome.note_markdown and has_markup(outcome.note_markdown):
                html = self._converted(outcome.note_markdown, by_file[outcome.where.file])
                self.html[outcome.where.file, outcome.note_markdown] = Markup(html or escape(outcome.note))

    def __call__(self, outcome: Outcome) -> str:
        file = outcome.where.file if outcome.where else ""
        return self.html.get((file, outcome.note_markdown), outcome.note)

    def _converted(self, markdown: str, entry: Page) -> str:
        """Empty unless it is one paragraph: a note that opens with "1." or "#" is no list or heading."""
        fragment = fragment_of(markdown.replace("<", "&lt;"), self.links.notices, self.links.cache)
        if not fragment:
            return ""
        html = []
        closers = []
        for part in fragment.parts:
            if isinstance(part, Link):
                address = self._address(part, entry)
                html.append(f'<a href="{address}">' if address else "")
                closers.append("</a>" if address else "")
            else:
                html.append(closers.pop() if part is None else part)
        whole = "".join(html)
        return whole.removeprefix("<p>").removesuffix("</p>") if whole.startswith("<p>") else ""

    def _address(self, link: Link, entry: Page) -> str:
        path, _, anchor = link.address.partition("#")
        return self.links.to_public_page(entry, unquote(path).strip(), unquote(anchor))
