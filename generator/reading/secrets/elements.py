"""Whether an HTML element is hidden: by an attribute, its class, its name or its summary."""

import re

from generator.reading.secrets.labels import Labels, Spot
from generator.reading.secrets.switches import switches_off

_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_HIDDEN = re.compile(r"(?<![\w=-])hidden(?![\w-])", re.I)
# The sanitiser drops styles and classes, which would bring these into view.
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_CLASS = re.compile(r"""class\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))""", re.I)
_ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_TYPES = ("type", "data-type", "data-callout")
_SUMMARY = re.compile(r"[\s>]*+<summary\b[^<>]{0,500}+>(.{0,500}?)</summary", re.I | re.S)


def element_marker(name: str, attributes: str, following: str, labels: Labels) -> str:
    """What hides the element, or nothing. `following` is the text just after its opening tag."""
    if _HIDDEN.search(_QUOTED.sub("", attributes)):
        return f"<{name} hidden>"
    if style := _UNSEEN.search(attributes):
        return style[0]
    if labels.is_secret(name, Spot.TYPE):
        return f"<{name}>"
    for found in _CLASS.finditer(attributes):
        classes = found[1] or found[2] or found[3] or ""
        for label in (*re.findall(r"[\w-]+", classes[:2000]), classes):
            if labels.is_secret(label, Spot.TYPE):
                return f'the class "{label}"'
    for attribute in _ATTRIBUTE.finditer(attributes):
        if _attribute_hides(attribute, labels):
            return f"the attribute {' '.join(attribute[0].split())}"
    summary = _SUMMARY.match(following) if name == "details" else None
    if summary and labels.is_secret(summary[1], Spot.HEADING):
        return f'the summary "{summary[1].strip()}"'
    return ""


def has_a_label_in_its_name(name: str, labels: Labels) -> bool:
    """Whether a custom element is named as <secret-box> or <dm-aside> is. With no closing tag, that may be prose."""
    if "-" not in name or labels.is_excused(name):
        return False
    return any(labels.is_secret(word, Spot.TYPE) for word in name.split("-"))


def _attribute_hides(attribute: re.Match[str], labels: Labels) -> bool:
    """Whether an attribute hides its element. `title="Secret"` and `data-condition="hidden"` do not."""
    name = attribute[1].lower()
    value = attribute[2] or attribute[3] or attribute[4]
    if not value:
        # Other words with no value may be prose, as in <a secret door>.
        return name.startswith("data-") and switches_off(name.removeprefix("data-"), "yes", labels)
    if name in _TYPES:
        return labels.is_secret(value, Spot.TYPE)
    return switches_off(name.removeprefix("data-"), value, labels)
