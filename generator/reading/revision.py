"""A save that changes only the text of public pages. All else that was read, and the replay, then still hold."""

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Refusal, has_errors
from generator.reading.campaign import Campaign
from generator.reading.content.addresses import is_index
from generator.reading.content.files import read_bytes
from generator.reading.content.page import Page
from generator.reading.content.prose import read_page
from generator.reading.content.slips import refuse_slipped_events
from generator.reading.content.sources import Policy, read_source
from generator.reading.headers.schema import Reader
from generator.reading.secrets.views import Text


def _has_words(text: Text) -> bool:
    return any(line.strip() for line in text.lines)


def _new_text(campaign: Campaign, page: Page) -> Text | None:
    """None at any doubt, since reading everything again is always right."""
    glossary, before = campaign.glossary, campaign.sources.get(page.file)
    if not before or not before.document or is_index(page.file):
        return None
    policy = Policy(glossary.labels, campaign.today, glossary.date_order, campaign.settings.unflagged == "hide")
    try:
        source = read_source(page.file, before.section, read_bytes(campaign.root / page.file), policy, None)
        if source.document and page.kind == "entry":
            refuse_slipped_events(source.document)
    except Refusal:
        return None
    if source.hidden or source.problems or not source.document:
        return None
    if source.document._replace(header=before.header, body="") != before.document._replace(body=""):
        return None
    reader = Reader(page.file, glossary)
    new = read_page(source, reader, Cache(), Page)
    # The heading may be the title, and an entry with no words may be only a form.
    if (
        has_errors(reader.problems)
        or new.heading != page.heading
        or not (_has_words(new.text) and _has_words(page.text))
    ):
        return None
    return new.without_heading if new.heading and folded(new.heading) == folded(page.title) else new.text


def revise(campaign: Campaign, files: set[str]) -> list[Page] | None:
    """Gives those files' pages their new text. None, with nothing changed, if more than that is needed."""
    pages = [page for page in campaign.pages if page.file in files]
    texts = {page: text for page in pages if (text := _new_text(campaign, page))}
    if len(texts) < len(files):
        return None
    for page, text in texts.items():
        page.text = text
    return pages
