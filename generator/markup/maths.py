"""A formula in LaTeX as MathML."""

import html
import re
from xml.etree.ElementTree import Element, SubElement, tostring

LONGEST_UNBROKEN = 20  # Characters. A longer formula in a line of text may wrap.

_MACRO = re.compile(r"\\(?:\w*command|def|let|\w*environment|Declare)")  # One can expand without bound.
# The converter makes no table of these environments, so each is written as one that it knows. It would take a
# bracket at the start of the first row for an option, which the empty braces prevent.
_ALIGNED = (r"\begin{align*}{}", r"\end{align*}")
_CENTRED = (r"\begin{array}{c}", r"\end{array}")
_ENVIRONMENTS = {
    **dict.fromkeys(("aligned", "alignat", "alignedat", "flalign", "split"), _ALIGNED),
    **dict.fromkeys(("gather", "gathered", "multline", "multlined"), _CENTRED),
    **dict.fromkeys(("equation", "displaymath"), ("{", "}")),
    **dict.fromkeys(("rcases", "drcases"), (r"\left.\begin{array}{ll}", r"\end{array}\right\}")),
    "eqnarray": (r"\begin{array}{rcl}", r"\end{array}"),
    "dcases": (r"\begin{cases}{}", r"\end{cases}"),
}
_NAME = "|".join(_ENVIRONMENTS)
_BEGIN = re.compile(rf"\\begin *+\{{({_NAME})\*?\}}(?:\[[tcb]\])?(?:(?<=at\}})\{{\d++\}}|(?<=at\*\}})\{{\d++\}})?")
_END = re.compile(rf"\\end *+\{{({_NAME})\*?\}}")
_ROW_GAP = re.compile(r"\\\\\[ *+-?[\d.]++ *+[a-z]{2} *+\]")
_LABEL = re.compile(r"\\label\{[^{}]*+\}")
_BREAKS_AFTER = frozenset("=<>≤≥≠≈≡∼→⇒⟹+−±×⋅·÷,")


def mathml(formula: str, display: str) -> str:
    """HTML for a formula, whose `display` is "block" or "inline". One that can't be converted is shown as typed."""
    math = _converted(formula, display)
    if math is None:
        return f"<code>{html.escape(formula)}</code>"
    pieces = [math]
    if display == "inline" and len("".join(math.itertext())) > LONGEST_UNBROKEN:
        pieces = _in_pieces(math)
    return "<wbr>".join(tostring(piece, encoding="unicode", short_empty_elements=False) for piece in pieces)


def _converted(formula: str, display: str) -> Element | None:
    from latex2mathml.converter import convert_to_element

    if _MACRO.search(formula):
        return None
    formula = _BEGIN.sub(lambda begin: _ENVIRONMENTS[begin[1]][0], formula)
    formula = _END.sub(lambda end: _ENVIRONMENTS[end[1]][1], formula)
    formula = _ROW_GAP.sub(r"\\\\ ", formula)
    formula = _LABEL.sub("", formula)
    try:
        math = convert_to_element(formula, display=display)
    except Exception:  # Its errors share no base class.
        return None
    for element in math.iter():
        if element.text == "&" and element.tag != "mtext":
            return None  # The border of a column, in an environment that the converter doesn't know.
        # It writes its symbols as entities.
        element.text = html.unescape(element.text or "")
    return math


def _in_pieces(math: Element) -> list[Element]:
    """Cuts a formula after each sign that stands between two terms, since Chromium breaks no line inside one."""
    rows: list[list[Element]] = [[]]
    for term in math[0]:
        row = rows[-1]
        follows_a_term = bool(row) and row[-1].text not in ("(", "[", "{")
        row.append(term)
        if follows_a_term and term.text in _BREAKS_AFTER:
            term.set("form", "infix")  # At the end of a piece, it would lose the space around it.
            rows.append([])
    pieces = []
    for row in filter(None, rows):
        piece = Element("math", math.attrib)
        SubElement(piece, "mrow").extend(row)
        pieces.append(piece)
    return pieces
