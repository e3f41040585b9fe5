"""Where an event goes in its entry: with the first parts of its roll, into its blank form, or at the end."""

from contextlib import suppress
from typing import NamedTuple

from generator.problems import Refusal, Stopped
from generator.reading.content.events import write_form
from generator.reports.injuries.report import Form
from generator.rules.engine.log import Event
from generator.rules.injuries.checks import SKILLS
from generator.rules.injuries.named import NamedInjury
from generator.writing.merging import (
    Conflict,
    Fields,
    has_list_of_rolls,
    in_full,
    in_short,
    merged,
    says_anything,
    with_aid_skills,
    with_helpers,
)
from generator.writing.splice import events_in, with_event, with_event_replaced
from generator.writing.trial import Trial


class Placed(NamedTuple):
    """An entry's text with an event in it. Events are counted from 0."""

    data: bytes
    position: int
    removed: int | None = None  # The blank form that the event replaces from further down.


class Placer:
    """Places one event, given the form of its roll if it has one."""

    def __init__(self, trial: Trial, verb: str, order: list[str], form: Form | None) -> None:
        self.trial = trial
        self.verb = verb
        self.order = order  # Of the keys, as they are written.
        self.form = form
        self.terms = trial.campaign.log.terms
        self.nodes = events_in(trial.data)
        self.offered = (
            in_full(write_form(form.fields, trial.preset, trial.campaign.glossary), self.terms) if form else {}
        )
        self.begun = self._index_at(form.begun_at.line) if form and form.begun_at and self._is_here(form) else None

    def _is_here(self, form: Form) -> bool:
        return bool(form.begun_at and form.begun_at.file == self.trial.file)

    def _index_at(self, line: int) -> int | None:
        """None where several events share the line."""
        found = [index for index, node in enumerate(self.nodes) if node.line == line]
        return found[0] if len(found) == 1 else None

    def _typed(self, index: int) -> Fields:
        """An event of the file, less each blank that its form would offer again. So nothing is lost with those."""
        typed = in_full(self.nodes[index].typed(), self.terms)
        blanks = [key for key in SKILLS if typed.get(key) == self.offered.get(key)]
        return {key: value for key, value in typed.items() if key not in blanks and says_anything(value)}

    def _after(self, index: int) -> list[Event]:
        return [event for event in self.trial.events if event.where.line > self.nodes[index].line and not event.blank]

    def blank_form(self, given: Fields) -> int | None:
        """The first event that is a blank form for this roll, and has a place for each of its checks if any has."""
        if not self.form:
            return None
        found = []
        for event in self.trial.events:
            is_theirs = event.blank and event.verb == self.verb and vars(event)["who"] == self.form.fields[self.verb]
            named = getattr(event, "injury", None)
            injury = self.form.injury
            is_same = injury.answers_to(named) if isinstance(injury, NamedInjury) else not named
            table = getattr(event, "table", None)
            if table and self.form.table:
                is_same = table == self.form.table.name
            if is_theirs and is_same and (index := self._index_at(event.where.line)) is not None:
                found.append(index)
        roomy = [
            index for index in found if given.keys() & SKILLS <= set(map(self.terms.our_key, self.nodes[index].fields))
        ]
        return next(iter(roomy or found), None)

    def with_helpers(self, given: Fields) -> Fields:
        """Who rolls and where, if the line doesn't say: as the DM's own copy of the form has it, or else the form."""
        index = self.blank_form(given) if self.begun is None else self.begun
        if index is not None:
            own = self._typed(index)
            if any(event.verb != self.verb for event in self._after(index)) and self.offered.get("at"):
                own.pop("at", None)  # The patient may have been moved since.
            unmade = {key: value for key, value in own.items() if key not in SKILLS or not value.get("roll")}
            given = with_aid_skills(with_helpers(given, unmade), unmade)
            # A check that is made already is on no form. With its helper, the replay can say that it is made.
            return with_helpers(with_helpers(given, self.offered), own)
        return with_helpers(given, self.offered)

    def place(self, event: Fields) -> Placed:
        apart = self._filled(event) or self._appended(event)
        if self.begun is None or has_list_of_rolls(event) or self._would_overtake(self.begun, event):
            return apart
        try:
            joined = self._joined(self.begun, event)
        except (Conflict, Refusal):
            return apart
        if all(later.verb == self.verb for later in self._after(self.begun)):
            return joined
        # What was logged in between may bear on this part, and then it stays where it was logged.
        state = self._state(joined)
        return joined if state and self._state(apart) in (state, None) else apart

    def _would_overtake(self, index: int, event: Fields) -> bool:
        """Endurance checks go to the weeks in their order, so one can't join an event above that of an earlier week."""
        if not (self.form and self.form.week and event.get("endurance", {}).get("roll")):
            return False
        who = self.form.fields[self.verb]
        later = (vars(it) for it in self._after(index) if it.verb == self.verb)
        return any(it["who"] == who and it["endurance"] and not it.get("injury") for it in later)

    def _state(self, placed: Placed) -> tuple[str, int] | None:
        """None if the text has an error."""
        with suppress(Stopped):
            chronicle = self.trial.with_text(placed.data).chronicle
            return chronicle.as_json(), len(chronicle.game.problems)
        return None

    def _joined(self, index: int, event: Fields) -> Placed:
        old = self._typed(index)
        # A DC of the DM's own is for the checks beside it.
        if has_list_of_rolls(old) or old.get("dc") != event.get("dc"):
            raise Conflict
        # Which roll it is has been settled, however it is spelled.
        new = {key: value for key, value in event.items() if key not in (self.verb, "injury", "week")}
        whole = in_short(merged(old, new, new_wins=False), self.order, self.terms)
        return Placed(with_event_replaced(self.trial.data, index, whole), index)

    def _filled(self, event: Fields) -> Placed | None:
        index = self.blank_form(event)
        if index is None or not self.form:
            return None
        comment = f"# {self.form.comment}"
        own = self._typed(index)
        with suppress(Conflict, Refusal):
            whole = in_short(merged(own, self._with_week(event), new_wins=True), self.order, self.terms)
            if not self._after(index):
                return Placed(with_event_replaced(self.trial.data, index, whole, comment), index)
            # Events replay in the order in which they were logged, whatever the order of their forms.
            without = with_event_replaced(self.trial.data, index, None, comment)
            return Placed(with_event(without, whole), len(self.nodes) - 1, removed=index)
        # The blank form stays, and keeps its notes. A figure on it, such as a DC, is still meant for this roll.
        figures = {key: value for key, value in own.items() if key not in ("note", "dm", *SKILLS)}
        return self._appended(figures | event)

    def _appended(self, event: Fields) -> Placed:
        return Placed(
            with_event(self.trial.data, in_short(self._with_week(event), self.order, self.terms)), len(self.nodes)
        )

    def _with_week(self, event: Fields) -> Fields:
        """The event, with its round named if the replay would give it another. Endurance needs no such help."""
        if self.form and self.form.is_late and not event.get("endurance", {}).get("roll"):
            return {"week": str(self.form.week), **event}
        return event
