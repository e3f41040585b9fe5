"""`build` and `check`."""

from datetime import date
from pathlib import Path
from typing import cast

from generator.build import Built, Outdated, make, save
from generator.cache import Cache
from generator.commands.outcomes import outcome_lines
from generator.disk_cache import DiskCache
from generator.language.locale import Locale
from generator.output import owned_files
from generator.problems import Refusal, Where
from generator.reading.read import read
from generator.reading.secrets.inventory import Secret
from generator.reports.results import RESULTS, earlier_results, news
from generator.telling.narrator import tell
from generator.terminal import location, progress, report, say
from generator.words import counted, full_date

MOST_TRIES = 10


def _report(built: Built, *, strict: bool, every: bool = False) -> None:
    report(built.campaign.root, built.warnings, every=every)
    if strict and built.warnings:
        raise Refusal(f"--strict fails on {counted(len(set(built.warnings)), 'warning')}")


def _news(built: Built, out: Path) -> list[str]:
    before = earlier_results(out)
    changes = news(built.campaign, before, cast(bytes, built.site[RESULTS]))
    return changes + built.first_remarks(before, had_feed=(out / "feed.xml").exists())


def build(root: Path, out: Path | None, strict: bool, today: date | None) -> None:
    for _ in range(MOST_TRIES):
        try:
            _build_once(root, out, strict, today)
            return
        except Outdated:
            say("A file changed during the build, so it begins again.", err=True)
    raise Refusal("the campaign's files keep changing, so nothing was written", "Build again once they have stopped.")


def _build_once(root: Path, out: Path | None, strict: bool, today: date | None) -> None:
    folder = out.absolute() if out else root / "site"
    cache = Cache(DiskCache(root, writes=True))
    with cache.workers as workers:
        with progress() as show:
            built = make(root, today, cache=cache, progress=show)
        _report(built, strict=strict)
        changed = _news(built, folder)
        with progress() as show:
            written = save(built, folder, show, workers)
    for line in (*changed, *built.remarks):
        say(line)
    files = f"{counted(written.changed, 'file')} written, {written.removed:,} removed"
    say(f"Built {built.summary}, in {out or 'site'}: {files}.")


def check(root: Path, strict: bool, every: bool, secrets: bool, today: date | None) -> None:
    cache = Cache(DiskCache(root, writes=False))
    with cache.workers, progress() as show:
        built = make(root, today, cache=cache, progress=show)
    _report(built, strict=strict, every=every)
    with progress() as show:
        owned_files(root, root / "site", built.site.draw(show))
    lines = _secrets(built) if secrets else _results(built)
    for line in lines:
        say(line)
    say(f"Checked {built.summary}. No errors.")


def _results(built: Built) -> list[str]:
    return [*_newest_rolls(built), *_news(built, built.campaign.root / "site"), *built.remarks]


def _secrets(built: Built) -> list[str]:
    secrets = list(read(built.campaign.root, built.campaign.today, dm=True).secrets)
    for file, labels in built.rendered.links.results.secret_layers.items():
        secrets += [Secret(Where(file, 0), "a layer", f'the label "{label}"') for label in labels]
    lines = [f"{location(secret.where)}: {secret.what}, hidden by {secret.marker}" for secret in sorted(secrets)]
    return [*lines, "All else in the published folders is public."] if lines else ["Nothing is hidden."]


def _newest_rolls(built: Built) -> list[str]:
    entries = [entry for entry in built.campaign.entries if entry.day]
    if not entries or not (day := entries[-1].day):
        return []
    english = Locale(built.campaign.log.terms)
    own = (it for it in built.briefing.chronicle.game.happenings if it.where and it.where.file == entries[-1].file)
    lines = [line for happening in own for line in outcome_lines(tell(happening, english))]
    return [f"{entries[-1].title}, {full_date(day)}:", *(lines or ["  Nothing has been rolled yet."]), ""]
