"""Each die that somebody owes, with the line that would log it. Commands, pages and the chat post all read this."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from generator.language.locale import Locale
from generator.reading.content.events import VERBS
from generator.reading.headers.nodes import word
from generator.reports.injuries.report import Form
from generator.reports.standing import REPORTS, standing_of
from generator.rules.chronicle import Chronicle
from generator.rules.dice.difficulty import DC
from generator.rules.engine.character import Character
from generator.rules.engine.clock import WEEK
from generator.rules.engine.game import Game
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.named import NamedInjury
from generator.telling.rolls import dc_text
from generator.words import near_date

ENTRY = "entry"  # In a verb's place, it sets the entry's own keys.


class Owed(NamedTuple):
    form: Form
    patient: str
    against: str
    injury: str  # Empty for one with no name.
    locale: Locale
    subject: tuple[str, ...]  # The words of a line that say whose roll it is, and which.
    helper: tuple[str, ...] = ()  # Those that say who rolls.
    field: str = "roll"  # The one that takes the roll.
    roller: str = ""  # Empty for a roll that the DM has yet to give to someone.
    check: str = ""  # The skill of the check that it is, or that it aids. Empty for the die alone.
    is_aid: bool = False
    skill: str = ""  # The one that is added to the die.
    modifier: int | None = None  # None if the sheet lacks the skill.

    @property
    def line(self) -> str:
        """For `bloodied log -`, up to where the roll goes."""
        return " ".join(map(quoted, (*self.subject, *self.helper, f"{self.field}=")))


def quoted(typed: str) -> str:
    """One word of a line, which a shell and `bloodied log -` both read as it is."""
    if re.fullmatch(r"[\w.,+=/-]+", typed):
        return typed
    if re.search(r'["$`\\!]', typed):
        return "'" + typed.replace("'", "'\"'\"'") + "'"
    return f'"{typed}"'


def open_forms(chronicle: Chronicle, character: Character) -> list[Form]:
    """The forms that a character's rolls can go into while the replay is paused, with those begun today first."""
    game = chronicle.game
    ended = [ending.injury for ending in character.endings if ending.day == game.today]
    reports = [REPORTS[type(it)](game, it, Locale(game.terms), False) for it in (*ended, *character.injuries)]
    begun = [form for report in reports for form in report.under_way()]
    rounds = [(form.injury, form.week) for form in begun if form.week]
    due = standing_of(chronicle, character, with_odds=False).forms
    forms = [*begun, *(form for form in due if (form.injury, form.week) not in rounds)]
    return sorted(forms, key=lambda form: form.week)


def owed_in(forms: list[Form], game: Game, locale: Locale) -> list[Owed]:
    """The dice of one character's forms, under the present plan. A round that has yet to begin is among them."""
    whole = [form.upcoming or form for form in forms]
    return [owed for form in whole if form.fields and form.is_owed for owed in _dice(form, game, locale)]


def _dice(form: Form, game: Game, locale: Locale) -> Iterator[Owed]:
    """Names are given as the pages show them. A form's own spelling may be an alias, which can be a secret."""
    fields: dict[str, Any] = form.fields
    verb, patient = next(iter(fields.items()))
    subject = [verb, patient] if word(patient) in (*VERBS, ENTRY) else [patient]
    if form.week:
        subject.append(f"week={form.week}")
    if "injury" in fields:
        subject.append(f"injury={fields['injury'].in_full}")
    injury = form.injury.numbered if isinstance(form.injury, NamedInjury) else ""
    bare = Owed(form, patient, form.against, injury, locale, tuple(subject))
    if form.table:
        yield bare._replace(subject=(*subject, f"table={form.table.name}"), roller=patient)
    elif "roll" in fields:
        yield bare._replace(helper=("by=WHO",))

    def by(roller: str, skill: str) -> Owed:
        return bare._replace(roller=roller, skill=skill, modifier=game.people[roller].skills.get(skill))

    checks = {skill: fields[skill] or {} for skill in SKILLS if skill in fields}
    if form.takes_one and checks["heal"]["by"]:
        del checks["endurance"]
    for skill, check in checks.items():
        if skill != "endurance" and not check["by"]:
            continue
        key = game.terms.skill_key(skill)
        for aid in check.get("aid", ()):
            field = f"{key}.aid.{aid['by']}"
            dc = game.rules.aid.dc(game.people[aid["by"]].level)
            helper = (f"{field}.skill={aid['skill']}",) if "skill" in aid else ()
            aiding = by(aid["by"], game.terms.our_skill(aid.get("skill", skill)))
            yield aiding._replace(check=skill, is_aid=True, against=dc_text(DC(dc), locale), helper=helper, field=field)
        helper = (f"{key}.by={check['by']}",) if "by" in check else ()
        yield by(check.get("by", patient), skill)._replace(check=skill, helper=helper, field=key)


def what_text(owed: Owed) -> str:
    say = owed.locale.say
    if owed.form.table:
        return say("a roll on %(table)s", table=owed.form.table.name)
    check = owed.locale.skill(owed.check)
    return say("aid to %(skill)s", skill=check) if owed.is_aid else check


def dice_text(owed: Owed) -> str:
    if owed.form.table:
        return owed.against
    d20 = owed.locale.dice("d20")
    if owed.modifier is None:
        return owed.locale.say("%(dice)s plus %(skill)s", dice=d20, skill=owed.locale.skill(owed.skill))
    return f"{d20}{owed.modifier:+}"


def _purpose(owed: Owed) -> str:
    """Such as "Heal for Brann"."""
    say = owed.locale.say
    roll = what_text(owed)
    if owed.roller == owed.patient:
        return say("%(roll)s for %(injury)s", roll=roll, injury=owed.injury) if owed.injury else roll
    if owed.injury:
        return say("%(roll)s for %(name)s's %(injury)s", roll=roll, name=owed.patient, injury=owed.injury)
    # Translators: As in "Heal for Brann".
    return say("%(roll)s for %(name)s", roll=roll, name=owed.patient)


def roll_text(owed: Owed) -> str:
    say = owed.locale.say
    if table := owed.form.table:
        return say("%(name)s's roll on %(table)s, %(dice)s", name=owed.patient, table=table.name, dice=owed.against)
    if not owed.check:
        return say(
            "The Mortal Wounds roll for %(name)s, the bare d20: %(needs)s", name=owed.patient, needs=owed.against
        )
    values = {"name": owed.roller, "roll": _purpose(owed), "dice": dice_text(owed), "dcs": owed.against}
    # Translators: As in "Sela's Heal for Brann, d20+6 against DC 10".
    return say("%(name)s's %(roll)s, %(dice)s against %(dcs)s", **values)


def owed_text(owed: Owed, today: date, *, with_week: bool) -> str:
    """For the DM: the roll, and its week if that is asked for or is not the present one."""
    text = roll_text(owed)
    if owed.form.week and (with_week or not 0 <= (owed.form.day - today).days < WEEK):
        return f"{text} (week {owed.form.week}, due {near_date(owed.form.day, today)})"
    return text
