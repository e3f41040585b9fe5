"""A gettext .po file as wordings. A translation is text, with only the placeholders that its phrase has."""

import gettext
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from generator.language.catalogue import SHIPPED, TEMPLATE, Key, Wording
from generator.markup.syntax import printable
from generator.problems import Refusal
from generator.words import listed

LONGEST = 2000  # Characters in one translation.
COUNTS = ("num", "count")  # A form that is for a single number may spell it out instead.
_PLACEHOLDER = re.compile(r"%%|%\((\w+)\)s")
_STRING = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"#.*|(?:(?:msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?) +)?{_STRING}|")
_QUOTES = 'Put each text between straight quotes, as in msgstr "Suche", and write \\" for a quote inside it.'


class PoFile(NamedTuple):
    wordings: dict[Key, Wording]
    mistakes: list[Refusal]
    unknown: list[Message]  # Translations of phrases that nothing says.
    language: str  # As its header has it. It may have none.


class _Messages(Catalog):
    """Babel keeps only the first of two entries for one phrase, and would lose the other in silence."""

    def __init__(self, region: Locale | None) -> None:
        self.in_order: list[Message] = []
        super().__init__(locale=region)

    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: Message) -> None:
        if id:
            self.in_order.append(message)
        else:
            super().__setitem__(id, message)


def key_of(message: Message) -> Key:
    return message.context or None, forms_of(message.id)[0]


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _parsed(text: str, region: Locale | None) -> _Messages:
    """Raises Refusal. Babel takes a line with a lost quote as it comes, so each line's shape is checked first."""
    lines = text.split("\n")
    before = "msgstr"
    for number, line in enumerate(map(str.strip, lines), 1):
        if not _LINE.fullmatch(line):
            raise Refusal("this is not a line of a .po file", _QUOTES, line=number)
        if line.startswith("msg"):
            keyword = line.partition(" ")[0]
            if keyword == "msgstr" and not before.startswith("msgid"):
                raise Refusal("this msgstr has no msgid", "Put its English phrase back above it.", line=number)
            before = keyword
    messages = _Messages(region)
    parser = PoFileParser(messages, ignore_obsolete=True, abort_invalid=True)
    try:
        parser.parse(re.sub(r"^(\s*msg\S+) +", r"\1 ", line) for line in lines)
    except PoFileError as error:
        message = f"this can't be read: {str(error).rpartition(' on ')[0]}"
        raise Refusal(message, "Compare it with the entries around it.", line=error.lineno + 1) from None
    except (ValueError, IndexError, LookupError):
        raise Refusal("this entry can't be read", "Compare it with a new file's.", line=parser.offset + 1) from None
    return messages


@cache
def our_phrases() -> dict[Key, Message]:
    return {key_of(message): message for message in _parsed(TEMPLATE.read_text(encoding="utf-8"), None).in_order}


@cache
def shipped_wordings(language: str) -> dict[Key, Wording]:
    """`language` has no region. These are checked by the tests, so a build needn't."""
    path = SHIPPED / f"{language}.po"
    if not path.is_file():
        return {}
    messages = _parsed(path.read_text(encoding="utf-8"), None)
    form_for = _plural_rule(messages)
    return {key_of(it): Wording(forms_of(it.string), form_for) for it in messages.in_order if _is_translated(it)}


def _is_translated(message: Message) -> bool:
    return any(map(str.strip, forms_of(message.string))) and not message.fuzzy


def _plural_rule(messages: Catalog) -> Callable[[int], int]:
    """Raises ValueError or ArithmeticError unless it picks one of the file's forms."""
    form_for = gettext.c2py(messages.plural_expr)
    if not all(0 <= form_for(count) < messages.num_plurals for count in range(200)):
        raise ValueError(messages.plural_expr)
    return form_for


def read_po(text: str, region: Locale | None, phrases: Mapping[Key, Message]) -> PoFile:
    """With no Plural-Forms in its header, it has those of the `region`."""
    try:
        messages = _parsed(text, region)
        form_for = _plural_rule(messages)
    except Refusal as refusal:
        return PoFile({}, [refusal], [], "")
    except (ValueError, ArithmeticError):
        line = text.count("\n", 0, max(text.find("Plural-Forms"), 0)) + 1
        return PoFile({}, [Refusal("`Plural-Forms` can't be read", "Copy it from a new file.", line=line)], [], "")
    found = PoFile({}, [], [], messages.locale_identifier or "")
    uses = Counter(map(form_for, range(1, 200)))
    lines = text.split("\n")
    for message in filter(_is_translated, messages.in_order):
        key = key_of(message)
        if key not in phrases:
            found.unknown.append(message)
            continue
        if key in found.wordings:
            found.mistakes.append(Refusal("this phrase is translated twice", "Keep one.", line=message.lineno or 1))
        english = forms_of(phrases[key].id)
        forms = forms_of(message.string)
        if message.pluralizable != phrases[key].pluralizable:
            remedy = "Copy its entry from a new file of `bloodied words`."
            has = "has" if phrases[key].pluralizable else "has no"
            found.mistakes.append(Refusal(f"this phrase {has} plural forms", remedy, line=message.lineno or 1))
            continue
        for place, form in enumerate(forms):
            for fault, remedy in _faults(form, english, is_for_one_count=uses[place] <= 1):
                found.mistakes.append(Refusal(fault, remedy, line=_line_of(lines, message, place)))
        found.wordings[key] = Wording(tuple(" ".join(printable(form).splitlines()) for form in forms), form_for)
    return found


def _line_of(lines: list[str], message: Message, place: int) -> int:
    """That of one form's msgstr, or of the msgid if the form is missing."""
    start = message.lineno or 1
    for number in range(start, len(lines)):
        keyword = lines[number].strip().partition(" ")[0]
        if keyword in ("msgstr", f"msgstr[{place}]"):
            return number + 1
        if keyword == "msgid":
            break
    return start


def placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text)) - {""}


def _faults(form: str, english: tuple[str, ...], *, is_for_one_count: bool) -> Iterator[tuple[str, str]]:
    """Each with its remedy."""
    given = placeholders(" ".join(english))
    needed = placeholders(english[-1])
    has = placeholders(form)
    if len(english) > 1:
        given.add("num")
        if is_for_one_count:
            needed = (needed & placeholders(english[0])) - set(COUNTS)
        if "num" in has:
            needed -= set(COUNTS)
    usable = f"This phrase has {_spelled(given)}." if given else "This phrase has no placeholders."
    if not form.strip():
        yield "one plural form of this phrase is not translated", "Fill in every msgstr of it, or none."
    elif len(form) > LONGEST:
        yield f"this is longer than the limit of {LONGEST:,} characters", "Shorten it."
    elif stray := re.search(r"%\S{0,40}", _PLACEHOLDER.sub("", form)):
        yield f'"{stray[0]}" is no placeholder', f"{usable} For a per cent sign, write %%."
    elif has - given:
        yield f"this phrase has no {_spelled(has - given)}", usable
    elif needed - has:
        yield f"this leaves out {_spelled(needed - has)}", "Copy each placeholder just as it is, in any order."


def _spelled(names: set[str]) -> str:
    return listed(f"%({name})s" for name in sorted(names))
