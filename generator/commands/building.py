"""`build` and `check`."""

from datetime import date
from pathlib import Path

from generator.build import Built, make, save
from generator.output import owned_files
from generator.rendering.results import earlier_results, news, results
from generator.rules.problems import Refusal
from generator.rules.words import counted, full_date, listed
from generator.terminal import progress, report, say


def _report(built: Built, *, strict: bool, every: bool = False) -> None:
    report(built.campaign.root, built.warnings, every=every)
    if strict and built.warnings:
        raise Refusal(f"--strict fails on {counted(len(set(built.warnings)), 'warning')}")


def _news(built: Built, out: Path) -> list[str]:
    return news(built.campaign, earlier_results(out), results(built.campaign, built.chronicle))


def build(root: Path, out: Path | None, strict: bool, today: date | None) -> None:
    folder = out.absolute() if out else root / "site"
    with progress() as show:
        built = make(root, today, progress=show)
    _report(built, strict=strict)
    changed = _news(built, folder)
    with progress() as show:
        written = save(built, folder, show)
    for line in (*changed, *built.remarks):
        say(line)
    files = f"{counted(written.changed, 'file')} written, {written.removed:,} removed"
    say(f"Built {built.summary}, in {out or 'site'}: {files}.")


def check(root: Path, strict: bool, every: bool, today: date | None) -> None:
    with progress() as show:
        built = make(root, today, progress=show)
    _report(built, strict=strict, every=every)
    with progress() as show:
        owned_files(root, root / "site", built.site.draw(show, search=False))
    for line in (*_newest_rolls(built), *_news(built, root / "site"), *built.remarks):
        say(line)
    say(f"Checked {built.summary}. No errors.")


def _newest_rolls(built: Built) -> list[str]:
    entries = [entry for entry in built.campaign.entries if entry.day]
    if not entries or not (day := entries[-1].day):
        return []
    lines = []
    for outcome in built.chronicle.game.outcomes:
        if outcome.where and outcome.where.file == entries[-1].file:
            lines.append(f"  {listed(outcome.who)}{': ' * bool(outcome.who)}{outcome.title}")
            for roll in outcome.rolls:
                lines += [f"    {roll}", *(f"      {aid}" for aid in roll.aid)]
            lines += [f"    {outcome.detail}"] * bool(outcome.detail)
    return [f"{entries[-1].title}, {full_date(day)}:", *(lines or ["  Nothing has been rolled yet."]), ""]
