"""Markdown to sanitised HTML."""

import html
import re
from functools import cache

import nh3

from generator.markup.builder import CALLOUTS
from generator.markup.extension import Converter
from generator.markup.fragment import Fragment, Link
from generator.markup.notices import Notices
from generator.markup.summary import summary_of
from generator.markup.syntax import printable
from generator.problems import Refusal

_CLASSES = {"callout", "warning", "callout-title", "task", "footnotes", "back", "scroll", "secret", "wordy"}
_CLASSES |= {"undrawn", "dropped", *CALLOUTS.values()}
_MATHS_TAGS = (
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac", "msqrt", "mroot"),
    *("mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded", "mphantom", "menclose"),
)
_MATHS_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "linethickness", "width", "columnalign"}
_MATHS_ATTRIBUTES |= {"displaystyle", "form"}
_ATTRIBUTES = {
    **{f"h{level}": {"id", "aria-level"} for level in range(1, 7)},
    **dict.fromkeys(_MATHS_TAGS, _MATHS_ATTRIBUTES),
    **{tag: {"id"} for tag in ("p", "blockquote", "div", "ul")},
    "a": {"href", "title", "aria-label", "data-wiki"},
    "img": {"src", "alt", "title", "width", "height", "data-wiki"},
    "abbr": {"title"},
    "details": {"open"},
    "input": {"checked", "aria-label"},
    "li": {"id"},
    "ol": {"start", "id"},
    "sup": {"id"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
}
_LAYOUT_TAGS = {"area", "map", "nav", "header", "footer", "aside", "article"}
_TAGS = (nh3.ALLOWED_TAGS - _LAYOUT_TAGS) | {"input", "tfoot", *_MATHS_TAGS}
# The sanitiser writes every attribute in double quotes, with <, > and " escaped, so these can't be fooled.
_LINK_TAG = re.compile(r"(<a(?: [^>]*)?>|</a>|<img(?: [^>]*)?>)")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')
_ELSEWHERE = re.compile(r"\s*(?:[a-zA-Z][a-zA-Z0-9+.-]*:|[/\\]{2})")
_PLAYED_ELSEWHERE = re.compile(
    r"https?://(?:(?:www\.)?(?:youtube\.com|youtu\.be|vimeo\.com)/|[^?#]*\.(?:mp[34]|ogg|wav|m4a|webm)(?:[?#]|$))"
)
_LONE_EMBED = re.compile(r'<p>(<img [^>]*data-wiki="embed"[^>]*>)</p>')
_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?$")


def _only_pictures_as_data(tag: str, name: str, value: str) -> str | None:
    if name in ("href", "src") and "".join(c for c in value[:200] if c > " ").lower().startswith("data:"):
        if tag != "img" or not re.match(r"data:image/(png|jpeg|gif|webp);", value):
            return None
        from generator.pictures.photos import clean_data_address

        return clean_data_address(value) or None
    return value


_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    clean_content_tags={"script", "style", "template"},
    attributes=_ATTRIBUTES,
    attribute_filter=_only_pictures_as_data,
    tag_attribute_values={"div": {"tabindex": {"0"}}},
    set_tag_attribute_values={"input": {"type": "checkbox"}},
    allowed_classes=dict.fromkeys(
        ("a", "blockquote", "details", "div", "li", "ol", "p", "span", "summary", "td"), _CLASSES
    ),
    url_schemes={"http", "https", "mailto", "tel", "data"},
    link_rel=None,
)
_converter = cache(Converter)


def to_html(text: str, notices: Notices) -> Fragment:
    if not text.strip():
        return Fragment((), {}, "")
    converter = _converter()
    converter.notices = notices
    try:
        unsafe = converter.reset().convert(text)
    except RecursionError:
        _converter.cache_clear()
        raise Refusal("emphasis or links nest too deeply in this file", "Look for a long run of * or [.") from None
    # An entity such as &#12; comes out of the sanitiser as the character itself.
    clean = printable(_CLEANER.clean(unsafe)).replace("<input ", "<input disabled ")
    built = converter.builder
    parts = _parts(_LONE_EMBED.sub(r"\1", clean))
    return Fragment(parts, built.anchors, summary_of(clean), tuple(sorted(built.definitions)), built.undrawn)


def _parts(clean: str) -> tuple[str | Link | None, ...]:
    parts: list[str | Link | None] = []
    closers: list[str | None] = []
    for i, piece in enumerate(_LINK_TAG.split(clean)):
        part: str | Link | None
        if i % 2 == 0:
            part = piece
        elif piece == "</a>":
            part = closers.pop()
        else:
            part = _link(piece)
            if closers and isinstance(part, Link) and part.image:
                part = part._replace(is_linked=True)
            if piece.startswith("<a"):
                closer = "</a>" if part else ""
                closers.append(None if isinstance(part, Link) else closer)
        if isinstance(part, str) and parts and isinstance(parts[-1], str) and len(parts[-1]) < 4000:
            parts[-1] += part
        else:
            parts.append(part)
    return tuple(parts)


def _link(tag: str) -> str | Link:
    attributes = dict(_ATTRIBUTE.findall(tag))
    image = tag.startswith("<img")
    written = attributes.pop("src" if image else "href", "")
    address = html.unescape(written)
    wiki = attributes.pop("data-wiki", "")
    alt: str = attributes.pop("alt", "")
    if size := _SIZE.search(alt):
        alt = alt[: size.start()]
        attributes["width"] = size[1]
        if size[2]:
            attributes["height"] = size[2]
    rest = "".join(f' {name}="{value}"' for name, value in attributes.items())
    if not address:
        return alt
    if image and _PLAYED_ELSEWHERE.match(address):
        return f'<a href="{written}" rel="noreferrer">{alt or written}</a>'
    if image and _ELSEWHERE.match(address):
        return f'<img src="{written}" alt="{alt}"{rest} loading="lazy" referrerpolicy="no-referrer">'
    if _ELSEWHERE.match(address):
        return f'<a href="{written}"{rest} rel="noreferrer">'
    return tag if address.startswith(("#fn:", "#fnref:")) and not image else Link(address, image, wiki, alt, rest)
