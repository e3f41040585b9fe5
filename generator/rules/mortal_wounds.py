"""Mortal Wounds: one roll when the fight is over, then a skill challenge that runs in real weeks."""

from datetime import date
from typing import Annotated, ClassVar, Literal, NamedTuple

from generator.rules import combat, company, roster, rulings
from generator.rules.challenge import (
    FATAL_FAILURES,
    LABELS,
    NEEDED,
    NO_CHALLENGE,
    SKILLS,
    Challenge,
    Tally,
    recovery_dc,
)
from generator.rules.combat import Hit
from generator.rules.dice import Modifier, Roll, Rolled, Tone, judged, total
from generator.rules.difficulty import DC, Safety
from generator.rules.helpers import Checks, attempt, check_care, helper_for, refuse_self_care
from generator.rules.log import Anyone, Check, Event, Group, Options, Place, Who, record
from generator.rules.nursing import (
    Chances,
    aid_text,
    chances_of,
    compare_plans,
    first_round,
    present_care,
    present_checks,
    tending,
)
from generator.rules.odds import Care, Odds, number
from generator.rules.problems import Refusal
from generator.rules.roster import at_place
from generator.rules.state import Character, Game
from generator.rules.system import Due, Form, Handlers, Penalty, Prognosis, System
from generator.rules.words import about, listed, percent

# The lowest total that gives each result. Anything less is death.
TABLE = ((20, "up"), (18, "wounded"), (14, "serious"), (10, "grievous"))
RESULTS = {**LABELS, "up": "Up at 1 hp", "dead": "Dead"}
TRAINED_EXAMINER = Modifier(2, "trained examiner")


@record
class MortalOptions(Options):
    fighting_while_wounded: bool = False


@record
class Down(Event):
    verb = "down"
    who: Who


@record
class Examination(Event):
    verb = "mortal_wounds"
    who: Who
    by: Anyone | None = None
    roll: Annotated[int, "d20"] | None = None

    def __post_init__(self) -> None:
        if self.roll and not self.by:
            raise Refusal("this roll doesn't say who made the examination", "Add `by`: training in Heal gives +2.")
        refuse_self_care(self.who, self.by, "make the examination")

    @property
    def blank(self) -> bool:
        return self.roll is None


@record
class Injure(Event):
    verb = "injure"
    who: Group
    severity: Literal["wounded", "serious", "grievous"]


@record
class Recovery(Checks):
    skills: ClassVar[tuple[str, ...]] = SKILLS
    at: Place | None = None
    nature: Check | None = None


@record
class NewTallies(rulings.Change):
    successes: Annotated[int, range(100)] | None = None
    failures: Annotated[int, range(FATAL_FAILURES + 1)] | None = None

    def __post_init__(self) -> None:
        if self.cure == (self.successes is not None or self.failures is not None):
            raise Refusal("this needs one change", "Write `cure: yes`, or the new `successes` and `failures`.")


@record
class Ruling(rulings.Ruling, NewTallies):
    pass


@record
class Ritual(rulings.Ritual, NewTallies):
    pass


class Outlook(NamedTuple):
    challenge: Challenge
    place: str
    dc: DC | None
    tending: str
    earliest: date
    chances: Chances | None


class MortalWounds(System[Challenge]):
    name = "mortal-wounds"
    title = "Mortal Wounds"
    fall_hint = "{mortal_wounds: WHO FELL, by: WHO LOOKED, roll: THE BARE D20}"
    option_type = MortalOptions
    options: MortalOptions

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        # The rest of a deciding round may follow in a second event, when the patient is already fit.
        self.decided_on: dict[str, date] = {}
        self.fight_ended: dict[str, date] = {}  # For each who is down, the day from which the roll can be made.

    def challenge(self, character: Character) -> Challenge | None:
        return self.injuries(character)[0] if character.injuries else None

    def fights_on(self, character: Character) -> bool:
        return self.options.fighting_while_wounded and any(i.severity == "wounded" for i in character.injuries)

    def can_heal(self, character: Character) -> bool:
        return not character.down_since

    def hp_cap(self, character: Character) -> int | None:
        return character.bloodied if self.fights_on(character) else None

    def laid_up(self, character: Character, day: date) -> bool:
        if (fit_on := self.recovers_on(character)) and fit_on <= day:
            return False
        will_have_rested = day > self.game.today and not self.game.encounter
        return not (self.fights_on(character) and (character.hp > 0 or will_have_rested))

    def recovers_on(self, character: Character) -> date | None:
        challenge = self.challenge(character)
        return challenge.fit_on if challenge else None

    def raised(self, character: Character) -> None:
        character.injuries.clear()

    def encounter_ends(self) -> None:
        for character in self.game.active():
            if character.down_since:
                self.fight_ended.setdefault(character.name, self.game.today)

    def day_begins(self) -> None:
        for character in self.game.active():
            if character.injuries and self.recovers_on(character) == self.game.today:
                character.injuries.clear()
                self.game.tell(character, "Fit again", tone="good")
            if not self.game.encounter:
                combat.restore(self, character)

    # Falling

    def drop(self, character: Character) -> None:
        if not character.down_since:
            character.placed_since_fall = False
            self.fight_ended.pop(character.name, None)
        combat.set_hp(self, character, 0)

    def on_hit(self, event: Hit) -> None:
        character = self.game.living(event.who)
        if character.down_since and max(event.hp or 0, event.from_ or 0) > 0:
            raise Refusal(
                f"{character.name} is down, and has no hit points until examined",
                "Log the `mortal_wounds` roll before this hit.",
            )
        before, after = combat.strike(self, character, event)
        if after > 0:
            combat.set_hp(self, character, after)
        else:
            self.drop(character)
        detail = combat.blow(character, event, before, after)
        self.game.tell(character, combat.hit_title(character), detail, tone="plain" if after > 0 else "bad")

    def on_down(self, event: Down) -> None:
        character = self.game.living(event.who)
        combat.fight(self)
        self.drop(character)
        self.game.tell(character, "Down", "At 0 hp, and out of the fight.", tone="bad")

    def on_examination(self, event: Examination) -> None:
        game = self.game
        if not (event.roll and event.by):
            if game.person(event.who).status in ("fit", "training", "away"):
                game.warn(
                    f"this has no roll, so it is skipped, and nothing says that {event.who} is down",
                    f"Fill in the roll, or log `down: {event.who}` so that it shows as due.",
                    "blank",
                )
            return
        patient = game.living(event.who)
        self.drop(patient)
        combat.end_encounter(self)
        examiner = helper_for(self, patient, event.by)
        modifiers = (TRAINED_EXAMINER,) if "heal" in examiner.trained else ()
        result = next((result for lowest, result in TABLE if event.roll + total(modifiers) >= lowest), "dead")
        tone: Tone = "good" if result == "up" else "bad"
        roll = Rolled("Mortal Wounds", event.by, Roll((event.roll,)), modifiers, (), RESULTS[result].lower(), tone)
        if result == "dead":
            roster.kill(game, patient, "Mortally wounded")
            detail = ""
        else:
            detail = self.suffer(patient, result)
        game.tell(patient, RESULTS[result], detail, rolls=(roll,), tone=tone)

    def on_injure(self, event: Injure) -> None:
        for patient in self.game.group(event.who):
            self.game.tell(patient, LABELS[event.severity], self.suffer(patient, event.severity), tone="bad")

    def suffer(self, patient: Character, result: str) -> str:
        """Apply a result that the patient survives, and say what it means."""
        dropped, patient.down_since = patient.down_since, None
        old = self.challenge(patient)
        if result == "up":
            combat.set_hp(self, patient, 1)
        if (
            old
            and old.severity != "wounded"
            and (result == "up" or (NEEDED[result] <= old.tally.needed and not old.fit_on))
        ):
            return f"The earlier injury stands, and its recovery goes on: {old.tally}."
        patient.injuries.clear()
        if result == "up":
            return "This replaces the earlier injury, and leaves none." if old else ""
        challenge = Challenge(result, dropped or self.game.today, Tally(NEEDED[result]))
        patient.injuries.append(challenge)
        patient.hp = min(patient.hp, combat.ceiling(self, patient))
        patient.placed_since_fall &= bool(dropped)
        return (
            "This replaces the earlier injury. " * bool(old)
            + f"Recovery takes {NEEDED[result]} successes before {FATAL_FAILURES} failures. "
            + f"Week 1 is due on {self.game.dated(challenge.due(1))}."
        )

    # Recovering

    def open_challenge(self, patient: Character) -> Challenge:
        if challenge := self.challenge(patient):
            return challenge
        if patient.down_since:
            raise Refusal(f"{patient.name} has not been examined yet", "Log the `mortal_wounds` roll first.")
        raise Refusal(f"{patient.name} has no injury to recover from", "Check the name and the entry's date.")

    def safety_here(self, patient: Character) -> Safety | None:
        return self.game.safety_of(patient.place) if patient.place and patient.placed_since_fall else None

    def nursed_in(self, patient: Character, place: Place | None, how_to_say: str) -> tuple[Place, Safety]:
        place = place or (patient.place if patient.placed_since_fall else None)
        if not place:
            raise Refusal(
                f"nothing says where {patient.name} has been since falling",
                f"The place sets the DC. Add {how_to_say} with a place, or with unsafe, camp or town.",
            )
        if not (safety := self.game.safety_of(place)):
            raise Refusal(f"{place.name} has no safety", f"Add `safety: unsafe`, `camp` or `town` to {place.file}.")
        return place, safety

    def round_for(self, patient: Character, challenge: Challenge, checks: dict[str, Check]) -> int:
        week = challenge.week
        if challenge.begins(week) > self.game.today:
            if "endurance" in checks or week == 1:
                raise Refusal(
                    f"week {week} of {patient.name}'s recovery has not begun",
                    f"The injury dates from {self.game.dated(challenge.since)}, so week {week} runs from "
                    f"{self.game.dated(challenge.begins(week))} to {self.game.dated(challenge.due(week))}. "
                    "Log this round in an entry dated then or later.",
                )
            week -= 1
        for skill in checks:
            if skill in challenge.rounds.get(week, ()):
                raise Refusal(
                    f"week {week} of {patient.name}'s recovery already has a {skill.title()} check",
                    "A round has at most one of each. A second helper can roll `aid` for it.",
                )
        return week

    def on_recovery(self, event: Recovery) -> None:
        if event.blank:
            return
        game = self.game
        patient = game.living(event.who)
        checks = event.made
        attempts = [attempt(self, patient, skill, check) for skill, check in checks.items()]
        by = {a.skill: None if a.skill == "endurance" else a.by.name for a in attempts}
        spare = [
            Rolled(a.skill.title(), by[a.skill], a.roll, a.modifiers, (), "not needed", "plain", a.aid)
            for a in attempts
        ]
        if event.at:
            roster.put(patient, event.at)
        if self.recovers_on(patient) or (not patient.injuries and self.decided_on.get(patient.name) == game.today):
            game.tell(patient, "Recovery already won", rolls=tuple(spare))
            return
        challenge = self.open_challenge(patient)
        week = self.round_for(patient, challenge, checks)
        place, safety = self.nursed_in(patient, event.at, "`at`")
        dc = recovery_dc(self.options.dc_table, safety, patient.level)
        challenge.rounds.setdefault(week, {}).update(checks)
        challenge.week += "endurance" in checks
        challenge.last_logged = game.today
        rolls = []
        for check, unneeded in zip(attempts, spare, strict=True):
            if challenge.tally.won or challenge.tally.lost:
                rolls.append(unneeded)
            else:
                rolls.append(judged(unneeded.label, unneeded.by, check.roll, dc, check.modifiers, check.aid))
                challenge.tally = challenge.tally.after(rolls[-1].tone == "good")
        if challenge.tally.won:
            self.decided_on[patient.name] = game.today
            challenge.fit_on = max(challenge.due(week), game.today)
        detail, tone = self.conclude(patient, challenge)
        title = f"Week {week} {at_place(place)}"
        game.tell(patient, title, f"{dc} is {dc.reason}. {detail}", rolls=tuple(rolls), tone=tone)

    def conclude(self, patient: Character, challenge: Challenge) -> tuple[str, Tone]:
        """Act on new tallies, and say how they stand."""
        if challenge.tally.lost:
            roster.kill(self.game, patient, "Died of wounds")
            return f"{challenge.tally}: dead.", "bad"
        if challenge.fit_on == self.game.today:
            patient.injuries.clear()
            return f"{challenge.tally}: fit again.", "good"
        if challenge.fit_on:
            return f"{challenge.tally}: out of danger, and fit on {self.game.dated(challenge.fit_on)}.", "good"
        return f"{challenge.tally}.", "plain"

    def on_change(self, event: NewTallies) -> None:
        patient = self.game.living(event.who)
        challenge = self.open_challenge(patient)
        title, why = event.announce(self, patient)
        if event.cure:
            patient.injuries.clear()
            self.game.tell(patient, title, f"{why} Cured.", tone="good")
            return
        if event.failures is not None:
            challenge.tally = challenge.tally._replace(failures=event.failures)
        if event.successes is not None:
            challenge.tally = challenge.tally._replace(successes=min(event.successes, challenge.tally.needed))
            challenge.fit_on = self.game.today if challenge.tally.won else None
            if challenge.tally.won and challenge.tally.lost:
                raise Refusal(f"{challenge.tally} would both cure and kill", "Lower one of the tallies.")
        detail, tone = self.conclude(patient, challenge)
        self.game.tell(patient, title, f"{why} Now {detail}", tone=tone)

    # Looking ahead

    def dc_text(self, patient: Character) -> str:
        dcs = {safety: recovery_dc(self.options.dc_table, safety, patient.level).value for safety in Safety}
        if patient.place and (here := self.safety_here(patient)):
            return f"DC {dcs[here]} {at_place(patient.place)}"
        return "DC " + ", ".join(f"{dc} {at_place(Place('', safety))}" for safety, dc in dcs.items())

    def round_form(self, patient: Character, challenge: Challenge, week: int) -> Form:
        fields: dict[str, object] = {"recovery": patient.name}
        fields["at"] = patient.place if patient.placed_since_fall else None
        last_week = present_checks(self, challenge)
        for skill in SKILLS:
            if skill not in challenge.rounds.get(week, ()):
                check = last_week.get(skill, Check())
                aid = [{"by": a.by, **({"skill": a.skill} if a.skill else {}), "roll": None} for a in check.aid]
                blank: dict[str, object] = {"roll": None} if skill == "endurance" else {"by": check.by, "roll": None}
                fields[skill] = {**blank, "aid": aid} if aid else None if skill == "endurance" else blank
        comment = (
            f"Week {week}, due {self.game.dated(challenge.due(week))}: {self.dc_text(patient)}. {challenge.tally}."
        )
        return Form(comment, fields)

    def open_checks(self, patient: Character, challenge: Challenge) -> list[Due]:
        week = challenge.open_week(self.game.today)
        if week is None:
            return []
        skills = listed(skill.title() for skill in SKILLS if skill not in challenge.rounds[week])
        title, forms = f"{skills} still open for week {week}", (self.round_form(patient, challenge, week),)
        dcs = self.dc_text(patient)
        return [Due(patient.name, "recovery", challenge.due(week), False, title, dcs, forms, optional=True)]

    def due(self, character: Character) -> list[Due]:
        today, name, rows = self.game.today, character.name, []
        if (challenge := self.challenge(character)) and not challenge.fit_on:
            week, due = challenge.week, challenge.due(challenge.week)
            # Every round has a check that counts, so no challenge outlasts its tallies.
            most = challenge.tally.needed + FATAL_FAILURES - 1 - challenge.tally.successes - challenge.tally.failures
            begun = [k for k in range(week, week + most) if challenge.begins(k) <= today]
            forms = tuple(self.round_form(character, challenge, k) for k in begun) or (
                Form(f"{name}'s week {week} begins on {self.game.dated(challenge.begins(week))}.", {}),
            )
            title = f"Week {week} of recovery"
            rows += self.open_checks(character, challenge)
            rows.append(Due(name, "recovery", due, due < today, title, self.dc_text(character), forms, deadline=due))
        if fell := character.down_since:
            dcs = "10 or more to live; +2 if the examiner is trained in Heal"
            fields: dict[str, object] = {"mortal_wounds": name, "by": None, "roll": None}
            # The old challenge's rounds are logged first, since the examination may replace it.
            ended = self.fight_ended.get(name)
            title = "Mortal Wounds roll" if ended else "Mortal Wounds roll, once the fight ends"
            comment = f"{'The' if ended else 'Once the fight ends, the'} bare d20: {dcs}, which the build adds."
            forms = (*(form for row in rows for form in row.forms), Form(comment, fields))
            overdue = bool(ended and ended < today)
            examination = Due(name, "mortal_wounds", fell, overdue, title, dcs, forms, deadline=ended)
            return [examination, *(row._replace(forms=()) for row in rows)]
        return rows

    def penalties(self, character: Character) -> list[Penalty]:
        cap = self.hp_cap(character)
        effect = "Cannot adventure" if cap is None else f"Hit points capped at {cap} of {character.max_hp}"
        return [Penalty(effect, injury.label) for injury in character.injuries]

    def odds(self, character: Character, care: Care) -> Odds:
        if character.down_since:
            raise Refusal(f"{character.name} is down and not yet examined", "Log the `mortal_wounds` roll first.")
        challenge = self.challenge(character)
        chances, title, rows = NO_CHALLENGE, f"{character.name} has no recovery to roll for.", []
        if challenge and not challenge.fit_on:
            check_care(self, character, care)
            place, safety = self.nursed_in(character, care.at, "--at")
            chances = chances_of(self, character, challenge, care, safety)
            dc = recovery_dc(self.options.dc_table, safety, character.level)
            weeks = f", in {about(chances.mean_weeks, 'week')} on average" if chances.mean_weeks else ""
            title = (
                f"{character.name}: {percent(chances.survive)} to pull through{weeks}.\n"
                f"{challenge.label}, {challenge.tally}. {dc} {at_place(place)}. "
                f"{tending(care._replace(aid=()))}. {aid_text(care)}"
            ).strip()
            first, _ = first_round(self, challenge, care)
            for i in range(len(chances.won)):
                back, dead = (percent(sum(side[1 : i + 1], side[0])) for side in (chances.won, chances.lost))
                rows.append((str(first + i), self.game.dated(challenge.due(first + i)), back, dead))
        facts = {"survive": number(chances.survive), "mean_weeks": number(chances.mean_weeks)}
        return Odds(title, ("Week", "Due", "Back by then", "Dead by then"), rows, {**facts})

    def prognosis(self, character: Character, with_odds: bool) -> Prognosis:
        challenge, here = self.open_challenge(character), self.safety_here(character)
        # The odds of someone who is down again hang on a roll that may replace the challenge.
        open_ = with_odds and not challenge.fit_on and not character.down_since
        chances = compare_plans(self, character, challenge, here) if open_ else None
        outlook = Outlook(
            challenge,
            at_place(character.place) if character.place and character.placed_since_fall else "",
            recovery_dc(self.options.dc_table, here, character.level) if here else None,
            tending(present_care(self, challenge)),
            challenge.earliest_return(self.game.today),
            chances,
        )
        summary = str(challenge.tally)
        if chances and chances.present:
            summary += f"; {percent(chances.present.survive)} to pull through"
        return Prognosis(summary, outlook, chances.lacks if chances else ())

    handlers: ClassVar[Handlers] = {
        **combat.HANDLERS,
        **roster.HANDLERS,
        **company.HANDLERS,
        Hit: on_hit,
        Down: on_down,
        Examination: on_examination,
        Injure: on_injure,
        Recovery: on_recovery,
        Ruling: on_change,
        Ritual: on_change,
    }
