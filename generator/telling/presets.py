"""What each house rule is called, and how a new entry shows the DM to log a fall under it."""

from typing import NamedTuple

from generator.language.catalogue import phrase


class About(NamedTuple):
    title: str
    fall_hint: str


_DEATH_SAVES = "{hit: WHO FELL, hp: -3}, and then each {death_save: WHO FELL, roll: 12}"
ABOUT = {
    "mortal-wounds": About(phrase("Mortal Wounds"), "{mortal_wounds: WHO FELL, by: WHO LOOKED, roll: THE BARE D20}"),
    "wound-track": About(phrase("Wound Tracks"), _DEATH_SAVES),
    "minor-major": About(
        phrase("Minor and Major Injuries"), "{hit: WHO FELL, hp: -3, save: 12}, with an `injury` if the save fails"
    ),
    "none": About(phrase("By the book"), _DEATH_SAVES),
    "5e": About(
        phrase("Fifth edition"), "{hit: WHO FELL, hp: 0}, and then each {death_save: WHO FELL, roll: THE BARE D20}"
    ),
    "old-school": About(
        phrase("Old school"), "{hit: WHO FELL, hp: -3}, and then {injury_roll: WHO FELL, roll: THE DICE}"
    ),
}
