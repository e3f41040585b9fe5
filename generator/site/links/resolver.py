"""Closes the links that conversion left open, and notes what they results: backlinks, attachments, nothing."""

import re
import textwrap
from collections import defaultdict
from functools import cached_property
from html import escape, unescape
from urllib.parse import quote, unquote

from markupsafe import Markup

from generator.cache import Cache
from generator.language.catalogue import phrase
from generator.markup.fragment import Fragment, Link
from generator.markup.syntax import folded, printable, slug
from generator.problems import Problem, Where
from generator.reading.campaign import Campaign
from generator.reading.content.page import Page, Reference
from generator.reading.content.targets import Attachment, Nothing, Target
from generator.reading.headers.reader import spelled_secret
from generator.reading.secrets.labels import Spot
from generator.site.hrefs import href
from generator.site.links.converting import fragment_of, has_markup, notices_in
from generator.site.links.media import PICTURES, Media, Picture
from generator.site.links.results import LinkResults
from generator.site.pictures.attachments import Size
from generator.terminal import Progress, no_progress

MOST_EMBEDS = 200
DEEPEST_EMBED = 10
# Characters. The pages that embed others share the site's allowance, so notes that all embed each other stay small.
EMBEDDED_IN_A_SITE = 6_000_000
EMBEDDED_IN_A_PAGE = range(20_000, 4_000_000)
_WRITTEN = re.compile(r"""(?:\[\[|\]\((?!\{)<?|\]: |(?:src|href)=["']|ref +"|post_url )((?:(?!%\})[^][()<>|#^"])*)""")


def _shows_nothing(where: Where, why: Target) -> Problem:
    what = "a hidden page or file" if why is Nothing.HIDDEN else "a file that is not published"
    remedy = "Remove it, or publish that. `bloodied check --secrets` says what keeps it back."
    return Problem("warning", where, f"this embeds {what}, and shows nothing", remedy, "hidden name")


def _line_with(page: Page, path: str) -> int:
    """The first line that holds a link's address or its last part, for one that conversion has rewritten."""
    text = str(page.text)
    for wanted in (path, path.rstrip("/").rpartition("/")[2]):
        at = text.find(wanted)
        if wanted and at >= 0:
            return page.text.numbers[text.count("\n", 0, at)]
    return page.text.numbers[0]


def _embeds_a_page(fragment: Fragment) -> bool:
    embeds = (part.address for part in fragment.parts if isinstance(part, Link) and part.image)
    return any(not address.lower().endswith(PICTURES) for address in embeds)


class Links:
    def __init__(
        self,
        campaign: Campaign,
        fragments: dict[Page, Fragment],
        cache: Cache,
        progress: Progress = no_progress,
        earlier: "Links | None" = None,
    ) -> None:
        """`earlier` are those of the same campaign, before some pages were replaced by new ones."""
        self.cache = cache
        self.campaign = campaign
        self.fragments = fragments
        self.notices = notices_in(campaign.locale)
        self.media = Media(campaign, cache, progress)
        self.results = LinkResults()
        self._embeds = 0  # In the body that is being made, and then their characters.
        self._embedded = 0
        self._lines: dict[Page, dict[str, int]] = {}
        self._header_line = 0  # While a fact is being read, its line.
        self._embedding: set[Page] = earlier._embedding & fragments.keys() if earlier else set()
        new = fragments.keys() - earlier.fragments.keys() if earlier else fragments
        self._embedding |= {page for page in new if not page.secret and _embeds_a_page(fragments[page])}
        share = EMBEDDED_IN_A_SITE // (len(self._embedding) or 1)
        self._room: int = min(max(share, EMBEDDED_IN_A_PAGE.start), EMBEDDED_IN_A_PAGE.stop)
        self._bodies: dict[Page, tuple[Markup, LinkResults]] = {}
        if earlier and earlier._room == self._room:
            gone = earlier.fragments.keys() - fragments.keys()
            titles = {(page.file, page.title) for page in new} - {(page.file, page.title) for page in gone}
            names = [folded(title).rpartition("/")[2] for _, title in titles]
            self._bodies = {page: body for page, body in earlier._bodies.items() if body[1].outlasts(gone, names)}

    def body(self, page: Page) -> Markup:
        if page not in self._bodies:
            whole = self.results
            self.results = LinkResults(pages={page})
            self._embeds = 0
            self._embedded = 0
            self._bodies[page] = Markup(self._html(self.fragments[page], (page,))), self.results
            self.results = whole
        html, results = self._bodies[page]
        self.results.add(results)
        return html

    def summary(self, page: Page) -> str:
        """A page's opening words, with the same stand-ins for files' names as its body, which must be made first."""
        summary = self.fragments[page].summary
        stand_ins = self._bodies[page][1].stand_ins
        for text in sorted(stand_ins, key=len, reverse=True):
            summary = summary.replace(text, stand_ins[text])
            # The summary may break off between two words of the name.
            for space in reversed(list(re.finditer(" ", text))):
                summary = summary.replace(f"{text[: space.start()]}…", "…")
        return summary

    @cached_property
    def backlinks(self) -> dict[Page, list[Page]]:
        """Once every link has been followed."""
        found = defaultdict(list)
        for target, page in self.results.links:
            found[target].append(page)
        return found

    def fact(self, page: Page, markdown: str, line: int) -> str:
        """A header's value, with its links. Any problem with one is reported at `line`."""
        fragment = fragment_of(markdown, self.notices, self.cache) if has_markup(markdown) else None
        if not fragment:
            return escape(markdown)
        self._header_line = line
        html = self._html(fragment, (page,))
        self._header_line = 0
        is_one_paragraph = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        return html.removeprefix("<p>").removesuffix("</p>") if is_one_paragraph else html

    def to_public_page(self, page: Page, path: str, anchor: str) -> str:
        """The address of a link from `page`. It is empty, with no warning, unless it leads to a public page."""
        target = self.campaign.targets.find(path, page.file) if path else None
        if not isinstance(target, Page) or target.secret:
            return ""
        if target is not page:
            self.results.links[target, page] = None
        return self._address(target, anchor)

    def picture(self, page: Page, reference: Reference, size: Size) -> Picture | None:
        """A portrait or a map."""
        if re.match("https?://", reference.target):
            return Picture(reference.target, reference.target)
        name = reference.target.lstrip("!").strip("[]")
        target = self._find(page, name, reference.line)
        if target is Nothing.HIDDEN:
            self.results.warnings[page, name] = _shows_nothing(Where(page.file, reference.line), target)
        if not isinstance(target, Attachment):
            return None
        self._warn_of_hidden_name(target, Where(page.file, reference.line))
        return self.media.at_size(self.results, target, size)

    def pinned(self, page: Page, reference: Reference) -> Page | None:
        target = self.campaign.targets.find(reference.target, page.file)
        if target is Nothing.MISSING:
            message = f'nothing is named "{reference.target}", so this pin is left out'
            remedy = "Correct the name, or give a `label` instead of `to`."
            self.results.warnings[page, reference] = Problem(
                "warning", Where(page.file, reference.line), message, remedy, "pin"
            )
        return target if isinstance(target, Page) else None

    def mention(self, page: Page, reference: Reference) -> Page | None:
        """The page that a header's label happens to name."""
        target = self.campaign.targets.find(reference.target, page.file) if reference.target else None
        if not isinstance(target, Page):
            return None
        self.results.links[target, page] = None
        return target

    def _html(self, fragment: Fragment, within: tuple[Page, ...]) -> str:
        html: list[str] = []
        opened: list[tuple[Link, int]] = []  # Each with the place in `html` where its text begins.
        for part in fragment.parts:
            if isinstance(part, str):
                html.append(part)
            elif part is None:
                link, start = opened.pop()
                html[start:] = [self._link(link, "".join(html[start:]), within[-1])]
            elif part.image:
                html.append(self._embed(part, within))
            else:
                opened.append((part, len(html)))
        return "".join(html)

    def _link(self, link: Link, text: str, page: Page) -> str:
        """A link around its text, which is HTML. Only the text, if the link leads nowhere."""
        target, anchor = self._follow(link, page)
        if isinstance(target, Attachment) and text:
            label = "" if link.wiki == "bare" else text
            if stand_in := self.media.stand_in(target, label):
                self.results.stand_ins[unescape(text)] = unescape(stand_in)
                text = stand_in
        address = self._address(target, anchor)
        return f'<a href="{address}"{link.attributes}>{text}</a>' if address else text

    def _warn_of_hidden_name(self, attachment: Attachment, where: Where) -> None:
        if warning := self.media.names.hidden_name_warning(attachment.file, where):
            self.results.warnings[where, attachment] = warning

    def _follow(self, link: Link, page: Page) -> tuple[Target, str]:
        path, _, anchor = link.address.partition("#")
        if anchor and isinstance(whole := self.campaign.targets.find(unquote(link.address), page.file), Attachment):
            return whole, ""
        path = unquote(path if link.wiki else path.partition("?")[0]).strip()
        anchor = unquote(anchor)
        target = self._find(page, path) if path else page
        if isinstance(target, Attachment) and self.media.names.holds_hidden_name(target.file):
            self._warn_of_hidden_name(target, self._where(page, path))
        elif target in (Nothing.HIDDEN, Nothing.UNPUBLISHED):
            if link.image:
                self.results.warnings.setdefault((page, path), _shows_nothing(self._where(page, path), target))
            elif link.wiki == "bare":
                spelled = spelled_secret(self._where(page, path), path, is_hidden=target is Nothing.HIDDEN)
                self.results.warnings.setdefault((page, path), spelled)
        elif link.wiki == "bare" and not link.image and self._names_a_hidden_heading(anchor):
            message = f'this spells the hidden heading "{anchor}"'
            remedy = f"Give it a label, as in [[{path}#{anchor}|more]]."
            where = self._where(page, anchor)
            self.results.warnings[page, path, anchor] = Problem("warning", where, message, remedy, "hidden name")
        return target, anchor

    def _names_a_hidden_heading(self, anchor: str) -> bool:
        labels = self.campaign.glossary.labels
        return any(labels.is_secret(heading, Spot.HEADING) for heading in anchor.split("#") if heading)

    def _find(self, page: Page, path: str, line: int = 0) -> Target:
        target = self.campaign.targets.find(path, page.file)
        self.results.paths.append(path)
        if target is Nothing.UNPUBLISHED:
            self.results.unpublished.add((page.file, path))
        elif target in (Nothing.MISSING, Nothing.AMBIGUOUS) and folded(path) not in self.results.warnings:
            message = f'nothing is named "{path}", so links to it are plain text'
            remedy = "Add it, or correct the link."
            if target is Nothing.AMBIGUOUS:
                message = f'several files are named "{path}", so none is shown'
                remedy = "Give its folder too."
            where = Where(page.file, line) if line else self._where(page, path)
            self.results.warnings[folded(path)] = Problem("warning", where, message, remedy, "links to nothing")
        elif isinstance(target, Page) and target is not page:
            self.results.links[target, page] = None
            self.results.pages.add(target)
        return target

    def _where(self, page: Page, path: str) -> Where:
        """Conversion keeps no lines, so the link is looked for again."""
        if self._header_line:
            return Where(page.file, self._header_line)
        if page not in self._lines:
            lines = self._lines[page] = {}
            for number, line in zip(page.text.numbers, page.text.lines, strict=True):
                for written in _WRITTEN.findall(line):
                    lines.setdefault(unquote(written.strip(" \\")), number)
        lines = self._lines[page]
        return Where(page.file, lines.get(path) or lines.get(path.partition("(")[0].strip()) or _line_with(page, path))

    def _address(self, target: Target, anchor: str) -> str:
        if isinstance(target, Nothing):
            return ""
        if isinstance(target, Attachment):
            return self.media.open_at(self.results, target, anchor)
        if not anchor:
            return href(target.address)
        found = self.fragments[target].find(anchor)
        return href(target.address) + (f"#{quote(found.id)}" if found else "")

    def _embed(self, link: Link, within: tuple[Page, ...]) -> str:
        target, anchor = self._follow(link, within[-1])
        name = escape(printable(unquote(link.address)).rpartition("/")[2])
        if isinstance(target, Nothing):
            is_lost = target in (Nothing.MISSING, Nothing.AMBIGUOUS)
            shows_its_name = is_lost and link.wiki and not self.media.names.holds_hidden_name(unescape(name))
            return link.alt or (name if shows_its_name else "")
        if isinstance(target, Attachment):
            return self.media.embed(self.results, link, target, anchor, name)
        is_own = target is within[-1]
        source = f'<a href="{self._address(target, anchor if is_own else "")}">{link.alt or escape(target.title)}</a>'
        room = self._embeds < MOST_EMBEDS and self._embedded < self._room and len(within) <= DEEPEST_EMBED
        if not room:
            self.results.cut_embeds += 1
        # A page may show a part of itself, but no such part may do so in turn, since two could hold each other.
        is_new = target not in within or (is_own and within.count(target) == 1)
        fragment = self._section(target, anchor) if room and is_new else None
        if not fragment or (is_own and link in fragment.parts):
            return source
        self._embeds += 1
        self._embedded += sum(len(part) if isinstance(part, str) else 100 for part in fragment.parts)
        prefix = f"embed{self._embeds}:"
        html = self._html(fragment, (*within, target))
        html = re.sub(r'(<\w+(?: [^>]*?)? (?:id="|href="#))', rf"\g<1>{prefix}", html)
        classes = "embed secret" if target.secret else "embed"
        # Translators: Below one page that is shown inside another.
        origin = escape(self.campaign.locale.catalogue.text(None, phrase("From %(page)s"))) % {"page": source}
        return f'<div class="{classes}">{html}<p class="source">{origin}</p></div>'

    def _section(self, page: Page, anchor: str) -> Fragment | None:
        fragment = self.fragments[page]
        if not anchor or slug(anchor) == slug(page.title):
            return fragment
        if not (found := fragment.find(anchor)):
            return None
        lines = page.text.lines
        section = textwrap.dedent("\n".join(lines[found.start : found.end]))
        outside = (span for span in fragment.definitions if not found.start <= span[0] < found.end)
        definitions = (textwrap.dedent("\n".join(lines[start:end])) for start, end in outside)
        return fragment_of("\n\n".join([section, *definitions]), self.notices, self.cache)
