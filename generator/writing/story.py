"""The story below an entry's header, changed with every byte of the header left as it is."""

import re

from generator.problems import Refusal, Stopped
from generator.reading.content.prose import refuse_faulty_story
from generator.reading.headers.frontmatter import split
from generator.writing.draft import Draft
from generator.writing.splice import BOM, lines_of, meaning


def plain_story(text: str) -> str:
    """A story with neither its line ends nor the blank lines around it, which a browser or an editor may change."""
    return re.sub(r"\r\n?", "\n", text).strip("\n")


def story_of(data: bytes) -> str:
    return plain_story(split(data).body)


def with_story(data: bytes, story: str) -> bytes:
    """Raises Refusal if the file would not then have just that story, below the same header."""
    document = split(data)
    bom = BOM if data.startswith(BOM.encode()) else ""
    found = re.search(r"\r\n?|\n", data.decode())
    line_end = found[0] if found else "\n"
    lines = lines_of(data.removeprefix(BOM.encode()))
    header = "".join(lines[: document.body_line - 1])
    if document.has_header and not document.body:
        header = "".join(lines).rstrip("\r\n") + line_end
    opening = document.body.removesuffix(document.body.lstrip("\n")) if document.body.strip() else ""
    body = f"{opening}{story}\n" if story else ""
    new = (bom + header + body.replace("\n", line_end)).encode()
    if meaning(new) != meaning(data) or story_of(new) != story:
        raise Refusal("this story would be read as a part of the header", "Begin it with a line of text.")
    return new


def write_story(draft: Draft, story: str) -> None:
    """Raises Refusal for a story that the site could not be built with, and as `Draft.rewrite` does."""
    try:
        draft.rewrite(with_story(draft.trial.data, story))
        if source := draft.trial.campaign.sources.get(draft.file):
            refuse_faulty_story(source)
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.remedy, field=("story",)) from None
    except Stopped as stopped:
        raise Stopped(*(problem._replace(field=("story",)) for problem in stopped.problems)) from None
