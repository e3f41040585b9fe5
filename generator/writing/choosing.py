"""Which of a character's open rolls a line is for."""

from typing import NamedTuple

from generator.problems import Refusal
from generator.reports.injuries.report import Form
from generator.reports.owed import quoted
from generator.rules.engine.log import Named
from generator.rules.injuries.named import NamedInjury
from generator.words import listed
from generator.writing.merging import Fields


def verb_of(form: Form) -> str:
    return next(iter(form.fields))


class Meant(NamedTuple):
    """What a line names, beside its character, to say which roll it is."""

    injury: Named | None = None
    table: str = ""


def _fitting(forms: list[Form], given: Fields, meant: Meant) -> list[Form]:
    """The first form of each roll that could take these fields."""
    injury = meant.injury
    if meant.table:
        forms = [form for form in forms if form.table and form.table.name == meant.table]
    if injury:
        forms = [form for form in forms if isinstance(form.injury, NamedInjury) and form.injury.answers_to(injury)]
    if "week" in given:
        rounds = [form for form in forms if form.week]
        named = [form for form in rounds if given["week"] == str(form.week)]
        # A check for a week that is over has the same helpers, and the replay says whether it can still be made.
        forms = named or [form._replace(begun_at=None) for form in rounds]
    # A key that a form lacks and another has is a check that is made already, or one of another kind of injury.
    keys = given.keys() & {key for form in forms for key in form.fields}
    first: dict[object, Form] = {}
    for form in forms:
        if keys <= form.fields.keys():
            first.setdefault((form.injury, form.table), form)
    return list(first.values())


def form_for_verb(forms: list[Form], verb: str, given: Fields, meant: Meant) -> Form | None:
    """The form of the roll that the replay would take this event for. None if only the replay can tell."""
    forms = [form for form in forms if verb_of(form) == verb]
    # As in a file, a further event is a further check while any is owed.
    owed = [form.injury for form in forms if form.is_owed]
    fitting = _fitting([form for form in forms if form.is_owed or form.week or form.injury not in owed], given, meant)
    unnamed = [form for form in fitting if "injury" not in form.fields]
    if unnamed:
        return unnamed[0]
    return fitting[0] if len(fitting) == 1 else None


def form_for_name(forms: list[Form], who: str, given: Fields, meant: Meant) -> Form:
    """The one roll that a line with no verb can mean. Raises Refusal if there is none, or several."""
    fitting = _fitting(forms, given, meant)
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        rolls = listed(dict.fromkeys(map(_how_to_name, forms)), "or")
        raise Refusal(f"no roll of {who}'s takes all of those fields", f"Log one roll at a time: {rolls}.")
    choices = "\n  ".join(f"{_how_to_name(form)}: {form.comment}" for form in fitting)
    raise Refusal(
        f"this could be any of {len(fitting)} of {who}'s rolls", f"Say which, by adding one of these:\n  {choices}"
    )


def _how_to_name(form: Form) -> str:
    injury = form.fields.get("injury")
    if isinstance(injury, Named):
        return quoted(f"injury={injury.in_full}")
    if form.table:
        return quoted(f"table={form.table.name}")
    return f"week={form.week}" if form.week else f"the verb {verb_of(form)}"
