"""An entry while lines are logged into it. Nothing reaches the disk until `save`, and each step is replayed first."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from generator.problems import Problem, Refusal, Stopped
from generator.reading.content.dating import says_replay
from generator.reading.fields.base import FieldType
from generator.reading.fields.figures import DAY, SavingThrow
from generator.reading.fields.names import ANYONE, ROSTER_MEMBER, InjuryName
from generator.reading.fields.tables import TABLE
from generator.reading.headers.frontmatter import split
from generator.reading.headers.names import AlreadyReported
from generator.reading.headers.nodes import Node, word
from generator.reading.headers.reader import Reader
from generator.reading.headers.values import ROLL
from generator.reports.briefing import Briefing
from generator.reports.injuries.report import Form
from generator.reports.owed import ENTRY, quoted
from generator.reports.results import news, results
from generator.rules.engine.facts import Happening
from generator.rules.engine.log import Event, Named
from generator.rules.features import events_of
from generator.rules.tables.table import Table
from generator.writing.choosing import Meant, form_for_name, form_for_verb, verb_of
from generator.writing.dice import Thrower
from generator.writing.line import mapping_of
from generator.writing.merging import Fields, checks_made
from generator.writing.mistakes import in_command_terms, unsaved_problems
from generator.writing.opening import OpenEntry
from generator.writing.placing import Placed, Placer
from generator.writing.splice import events_in, with_key
from generator.writing.undo import commit_with_undo
from generator.writing.verbs import ENTRY_KEYS, event_of, fields_after, unknown_verb, verb_named

T = TypeVar("T")


class Draft:
    def __init__(self, entry: OpenEntry, rng: Random) -> None:
        self.file = entry.trial.file
        self.is_new = entry.is_new
        self._is_unplayed = entry.is_unplayed
        self.first = entry.trial
        self.trial = self.first
        self.rng = rng
        self.keys: list[str] = []  # Of the entry's own, those that were set.
        self.thrown: list[str] = []  # For each event with dice: whose it is, and the words that would repeat them.
        self.dice: dict[str, str] = {}  # What came up for the last event, by the field as a line names it.
        self._gambles: list[Form] = []  # The rounds in which a throw could decide the challenge.
        self._written: set[int] = set()  # The events, by their places in the list.

    def log(self, words: list[str]) -> None:
        """Adds one line. Raises Refusal for a mistake in it, and Stopped with whatever errors the replay finds."""
        if any(typed.encode(errors="ignore").decode() != typed for typed in words):
            raise Refusal("this line is not UTF-8", "Set your terminal to UTF-8.")
        if word(words[0]) == ENTRY:
            if not words[1:]:
                raise Refusal("`entry` needs a field", "For example: bloodied log entry party=Brann,Sela")
            self.set_keys(mapping_of(words[1:], ENTRY_KEYS, self.trial.campaign.glossary))
            return
        self.refuse_uncounted()
        kind = verb_named(words[0], self.trial.preset)
        if kind:
            self.add_event(kind, event_of(kind, words[1:], self.trial.campaign.glossary))
        else:
            self.add_to_form(*self.due_roll(words[0], words[1:]))

    def add_event(self, kind: type[Event], event: Fields) -> None:
        """Adds an event that has its verb. Raises as `log` does."""
        self.add(kind, event, self._form_for_verb(kind, event))

    def add(self, kind: type[Event], event: Fields, form: Form | None) -> None:
        """Adds an event, with the form of its roll if it has one. Raises as `log` does."""
        placer = Placer(self.trial, kind.verb, [kind.verb, *fields_after(kind)], form)
        thrower = Thrower(self.rng, self._modifier, self.trial.campaign.glossary)
        self.dice = thrower.rolled
        event = thrower.thrown(placer.with_helpers(event), kind, partial(self._table_for, event, form))
        if thrower.rolled and form and 0 < form.fewest_to_decide <= checks_made(event):
            self._gambles.append(form)
        try:
            placed = self._place(kind, event, placer, thrower)
        finally:
            if thrower.rolled:
                self.thrown.append(f"{kind.verb} {event[kind.verb]}: {thrower.words}")
        if placed.removed is not None:
            self._written = {index - 1 if index > placed.removed else index for index in self._written}
        self._written.add(placed.position)
        line = events_in(placed.data)[placed.position].line
        if all(event.blank for event in self.trial.events if event.where.line == line):
            command = f"`bloodied log {kind.verb} --help` has its fields."
            raise Refusal("this has no roll, so it would log nothing", "Give what was rolled.", command=command)

    def _place(self, kind: type[Event], event: Fields, placer: Placer, thrower: Thrower) -> Placed:
        """Takes an event on. Nobody knows before a die is thrown what more it will call for."""
        before = self.trial
        placed = placer.place(event)
        try:
            self._try_event(placed)
        except Stopped as stopped:
            need = stopped.problems[0].need
            if need and need.key == thrower.put_off:
                placed = placer.place(thrower.with_duration(event, need.dice))
                self._try_event(placed)
                return placed
            if "injury" not in event or not _has_thrown_a_save(kind, thrower):
                raise
            spared = {key: value for key, value in event.items() if key != "injury"}
            placed = placer.place(spared | {"rolled": [key for key in thrower.rolled if key != "injury"]})
            self.read(InjuryName(), event["injury"])  # A slip in its name is one whatever the die shows.
            self._refuse_unless_spared(placed, stopped)
        if thrower.put_off and not thrower.rolled:
            self.trial = before
            command = f"Give how long, as in {thrower.put_off}='3 days', or leave it out."
            message = "this injury's duration has no dice to roll"
            raise Refusal(message, "Give how long, or leave it out.", field=(thrower.put_off,), command=command)
        return placed

    def _table_for(self, event: Fields, form: Form | None) -> Table:
        """The one that the replay would take a roll to be on."""
        if form and form.table:
            return form.table
        tables: dict[str, Table] = {it.name: it for it in self.trial.campaign.catalogue if isinstance(it, Table)}
        if "table" in event:
            return tables[self.read(TABLE, event["table"])]
        if len(tables) != 1:
            raise Refusal(
                "no roll is due, so nothing says which table's dice to throw", "Add `table`.", field=("table",)
            )
        return next(iter(tables.values()))

    def finish(self) -> None:
        """Raises Refusal if the lines, taken together, may not be written."""
        if not self._written:
            return
        # However the dice fell, or else only the throws that decide nothing would stand.
        for gamble in self._gambles:
            who = str(gamble.fields[verb_of(gamble)])
            forms = self.trial.moment.forms.get(who, [])
            if any(form.week == gamble.week and "endurance" in form.fields for form in forms):
                raise _endurance_first(who, "could")
        for happening in self.trial.moment.too_early:
            if happening in self.happenings:
                raise _endurance_first(happening.who[0], "would")

    def save(self) -> None:
        """To be called inside `taking_turns`. Raises Changed if the file has changed since it was read."""
        commit_with_undo(self.trial.campaign.root, self.file, self.first.data, self.trial.data, is_new=self.is_new)

    @property
    def happenings(self) -> list[Happening]:
        """What the events that were written have done."""
        lines = {node.line for index, node in enumerate(events_in(self.trial.data)) if index in self._written}
        return [it for it in self.trial.moment.happenings if it.where and it.where.line in lines]

    @property
    def warnings(self) -> list[Problem]:
        """Those about what was written."""
        found = [*self.trial.campaign.warnings, *self.trial.chronicle.game.problems]
        data = self.trial.data
        own = [
            it
            for it in found
            if self._is_at_a_key(data, it) or any(self._is_in_event(data, n, it) for n in self._written)
        ]
        return list(map(in_command_terms, own))

    @property
    def later_changes(self) -> list[str]:
        """How the results of later entries have changed, in words."""
        campaign = self.trial.campaign
        if not campaign.log.entries or campaign.log.entries[-1].file == self.file:
            return []
        try:
            before = results(Briefing(self.first.campaign, self.first.chronicle))
        except Stopped:
            return []  # What was logged has put an error right.
        return news(campaign, before, results(Briefing(campaign, self.trial.chronicle)), with_newest=True)

    def set_keys(self, keys: Fields) -> None:
        """Sets some of the entry's own keys. Raises as `rewrite` does."""
        data = self.trial.data
        for key, value in keys.items():
            if key == "date":
                self.read(DAY, value)  # In a file, a wrong date may be only a warning.
            self.keys.append(self.trial.campaign.glossary.date_key if key == "date" else key)
            data = with_key(data, self.keys[-1], value)
        self.rewrite(data)

    def rewrite(self, data: bytes) -> None:
        """Takes another text on. Raises as `log` does, and refuses one that publishes the entry or drops its events."""
        had_events = any(not event.blank for event in self.trial.events)
        was_public = self.trial.is_public
        self._try(data, lambda problem: self._is_at_a_key(data, problem))
        if self.trial.is_public and not was_public:
            raise Refusal(
                f"the players can't see {self.file} now, and that would publish its story",
                "Keep the tag, title or date that hides it. To publish it, change that in the file yourself.",
            )
        if had_events and not self.trial.events and "replay" not in self.keys:
            raise Refusal(
                "that would hide this entry or put it in the future, so its events would no longer count",
                "Check the title, tags and date. To hide only the story, say that its events count if it is hidden.",
                command="Check the date. To hide the story, add replay=yes to keep the events, or replay=no for none.",
            )

    def due_roll(self, name: str, words: list[str]) -> tuple[Form, Fields]:
        """The form that a line with no verb is for, and the fields that it gives. Raises Refusal."""
        glossary = self.trial.campaign.glossary
        if not glossary.knows_person(name):
            raise unknown_verb(name, self.trial.preset, ROSTER_MEMBER.choices(glossary))
        who = self.read(ROSTER_MEMBER, name)
        everything = self.trial.moment.forms.get(who, [])
        forms = [form for form in everything if form.fields]
        if not forms:
            remedy = "".join(f"{form.comment} " for form in everything) + "For any other event, begin with its verb."
            raise Refusal(f"{who} has no roll due", remedy)
        kinds = events_of(self.trial.preset)
        types = {key: it for form in forms for key, it in fields_after(kinds[verb_of(form)]).items()}
        given = mapping_of(words, types, glossary)
        return form_for_name(forms, who, given, self._meant_by(given)), given

    def add_to_form(self, form: Form, given: Fields) -> None:
        kind = events_of(self.trial.preset)[verb_of(form)]
        glossary = self.trial.campaign.glossary
        if foreign := given.keys() - fields_after(kind).keys():
            raise Refusal(f"`{kind.verb}` has no field `{min(foreign)}`", "Log one roll at a time.")
        event = {**given, kind.verb: ROSTER_MEMBER.write(str(form.fields[kind.verb]), glossary)}
        if isinstance(named := form.fields.get("injury"), Named):
            event["injury"] = InjuryName().write(named, glossary)
        if form.table:
            event["table"] = TABLE.write(form.table.name, glossary)
        self.add(kind, event, form)

    def _form_for_verb(self, kind: type[Event], event: Fields) -> Form | None:
        """Only a verb whose event can be blank has forms. No other waits for the replay that finds them."""
        if kind.blank is Event.blank:
            return None
        who = self.read(ROSTER_MEMBER, event[kind.verb])
        forms = [form for form in self.trial.moment.forms.get(who, []) if kind.verb in form.fields]
        if not forms and "injury" not in event:
            return Form("", {kind.verb: who})  # No such roll is due, but the DM may have typed a blank one.
        return form_for_verb(forms, kind.verb, event, self._meant_by(event))

    def _meant_by(self, given: Fields) -> Meant:
        return Meant(self._injury_in(given), self.read(TABLE, given["table"]) if "table" in given else "")

    def _injury_in(self, given: Fields) -> Named | None:
        if "injury" not in given:
            return None
        if given["injury"].casefold() == ROLL and not self.trial.campaign.glossary.injuries.has(ROLL):
            raise Refusal("dice can't choose which injury a check is for", "Give the name of the injury.")
        return self.read(InjuryName(), given["injury"])

    def _modifier(self, typed: str, skill: str) -> int:
        name = self.read(ANYONE, typed)
        terms = self.trial.campaign.log.terms
        skill = terms.our_key(word(skill)).replace("_", " ")
        modifier = self.trial.moment.skills.get(name, {}).get(skill)
        if modifier is None:
            remedy = f"Give what was rolled, or add {terms.skill_key(skill)} to `skills` on {name}'s sheet."
            raise Refusal(f"{name} has no {terms.skill(skill)} modifier to add to the die", remedy)
        return modifier

    def read(self, field_type: FieldType[T], typed: str) -> T:
        """A name or another value, as a field would read it."""
        try:
            return field_type.read(Reader(self.file, self.trial.campaign.glossary), Node(typed, 0))
        except AlreadyReported:
            raise Refusal(f'the file for "{typed}" has a fault', "`bloodied check` says what it is.") from None

    def refuse_uncounted(self) -> None:
        """Raises Refusal if events in this entry would not be replayed."""
        if any(entry.file == self.file for entry in self.trial.campaign.log.entries):
            return
        if self._is_unplayed or self.file in self.trial.campaign.sources:
            message = f"{self.file} has no date, or one still to come"
            raise Refusal(message, "Log into today's entry.", command="Log into today's entry, with no --entry.")
        if not says_replay(split(self.trial.data).header):
            command = f"bloodied log entry replay=yes --entry {quoted(self.file)}"
            effect = "publishes them all, but not its story."
            message = f"{self.file} is hidden, so its events don't count"
            raise Refusal(
                message,
                f"Saying that they count if it is hidden {effect}",
                command=f"`{command}` makes them count. That {effect}",
            )

    def _try_event(self, placed: Placed) -> None:
        self._try(placed.data, lambda problem: self._is_in_event(placed.data, placed.position, problem))

    def _refuse_unless_spared(self, placed: Placed, first: Stopped) -> None:
        """Takes an event on without its injury, or else raises the errors that it had with it."""
        try:
            self._try_event(placed)
        except Stopped:
            raise first from None

    def _try(self, data: bytes, is_ours: Callable[[Problem], bool]) -> None:
        """Takes a text on, if the campaign replays with it."""
        try:
            trial = self.trial.with_text(data)
            _ = trial.chronicle
        except Stopped as stopped:
            raise Stopped(*unsaved_problems(stopped.problems, self.file, self.first.data, data, is_ours)) from None
        self.trial = trial

    def _is_in_event(self, data: bytes, index: int, problem: Problem) -> bool:
        return problem.where.file == self.file and problem.where.line in {n.line for n in events_in(data)[index].walk()}

    def _is_at_a_key(self, data: bytes, problem: Problem) -> bool:
        fields = split(data).header.fields
        return problem.where.file == self.file and problem.where.line in {fields[word(key)].line for key in self.keys}


def _endurance_first(who: str, would: str) -> Refusal:
    return Refusal(
        f"this check {would} decide {who}'s recovery, but that week's Endurance counts first, and is owed",
        "Give the Endurance check too, or log that first.",
        field=("endurance", "roll"),
        command=f"Add endurance=ROLL to this line, or log it first: bloodied log {quoted(who)} endurance=ROLL",
    )


def _has_thrown_a_save(kind: type[Event], thrower: Thrower) -> bool:
    return any(isinstance(fields_after(kind).get(key), SavingThrow) for key in thrower.rolled)
