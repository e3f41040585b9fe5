"""Skills and training. Any skill may be on a sheet, but a slip in one that the rules use would cost its bonus."""

import re

from generator.problems import did_you_mean
from generator.public import Public
from generator.reading.fields.base import ANY_KEY, AnyType, FieldType
from generator.reading.fields.figures import whole_number
from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Wording, pieces
from generator.rules.engine.terms import Terms
from generator.rules.injuries.checks import SKILLS

# Each of these is one word, so two of them side by side are two skills.
_ONE_WORD_SKILLS = {
    *SKILLS,
    *("acrobatics", "arcana", "athletics", "bluff", "diplomacy", "dungeoneering", "history", "insight"),
    *("intimidate", "perception", "religion", "stealth", "streetwise", "thievery"),
}


def _skill(node: Node, typed: Public, terms: Terms) -> str:
    name = terms.our_key(word(typed))
    ours = [*SKILLS, *map(terms.skill_key, terms.skill_names)]
    if name not in SKILLS and name != "stealth" and (guess := did_you_mean(name, ours)):
        raise node.refusal(f'there is no skill "{name}"', guess)
    return name.replace("_", " ")


class Modifiers(FieldType[dict[str, int]]):
    help = "each skill with its modifier"
    example = "{endurance: 7, heal: 1}"
    bounds: range = range(-20, 100)
    words = tuple(SKILLS)
    is_text = True

    def parts(self) -> dict[str, AnyType]:
        return {ANY_KEY: whole_number(self.bounds)}

    def read(self, reader: Reader, node: Node) -> dict[str, int]:
        if not node.fields:
            raise node.refusal("`skills` should be a mapping", f"Write it as {self.example}.")
        modifiers = {}
        for bonus in node.fields.values():
            if bonus.blank and re.fullmatch(r"[A-Za-z ]+", bonus.key):
                continue
            skill = _skill(bonus, reader.text(bonus.key_as_value(), Wording.NAME), reader.glossary.terms)
            if skill in modifiers:
                raise bonus.refusal(f"`{bonus.key}` is another name for a skill above it", "Keep one of them.")
            modifiers[skill] = values.whole(reader.gate.uncommented(bonus), self.bounds)
        return modifiers


class Training(FieldType[tuple[str, ...]]):
    help = "a list of skills"
    example = "[heal, thievery]"
    words = tuple(sorted(_ONE_WORD_SKILLS))
    is_list = True
    is_text = True

    def read(self, reader: Reader, node: Node) -> tuple[str, ...]:
        terms = reader.glossary.terms
        skills = []
        for item in node.items:
            for typed in pieces(reader.text(item, Wording.NAME), r"[,;/&+]| and "):
                skills += [_skill(item, name, terms) for name in self._apart(item, typed, terms)]
        return tuple(skills)

    def _apart(self, item: Node, typed: Public, terms: Terms) -> list[Public]:
        """The skills in one item of the list, which may lack a comma."""
        names = pieces(typed, r"[\s.]")
        if terms.our_key(word(typed)) in SKILLS:
            return [typed]
        if all(terms.our_key(word(name)) in _ONE_WORD_SKILLS for name in names):
            return names
        used = [name for name in names if terms.our_key(word(name)) in SKILLS]
        if used and len(names) > 1:
            raise item.refusal(
                f'"{typed}" is read as one skill, so the training in {used[0].title()} would not count',
                f"Put a comma between skills, as in {self.example}. If it is one skill, join its words with a hyphen.",
            )
        return [typed]

    def write(self, value: tuple[str, ...], glossary: Glossary) -> Typed:
        return [skill.replace(" ", "-") for skill in value]
