"""Warnings for settings that name a folder, a path or a key which the campaign doesn't have."""

import re
from collections.abc import Iterator

from generator.markup.syntax import folded
from generator.problems import Problem, Where, did_you_mean, is_one_slip_from
from generator.reading.content.settings import SETTINGS_FILE, Configuration
from generator.reading.content.survey import Survey
from generator.reading.headers.nodes import word


def idle_settings(configuration: Configuration, survey: Survey) -> Iterator[Problem]:
    found = {
        "publish": _empty_folders(configuration.settings.publish, survey),
        "exclude": _unused_exclusions(survey),
        "show": _misspelt_keys(configuration.settings.show, survey),
    }
    for setting, warnings in found.items():
        for message, remedy in warnings:
            yield Problem("warning", Where(SETTINGS_FILE, configuration.header.fields[setting].line), message, remedy)


def _empty_folders(published: tuple[str, ...], survey: Survey) -> Iterator[tuple[str, str]]:
    for folder in published:
        if not any(folded(file).startswith(folded(f"content/{folder}/")) for file in survey.files):
            folders = {folded(file.removeprefix("content/").partition("/")[0]) for file in survey.files}
            remedy = did_you_mean(folder, folders, "Add it, or take it out of `publish`.")
            yield f'there is nothing in a folder "content/{folder}"', remedy


def _unused_exclusions(survey: Survey) -> Iterator[tuple[str, str]]:
    for pattern in survey.exclusions.unused:
        paths = {path.removeprefix("content/") for file in survey.files for path in (file, file.rpartition("/")[0])}
        remedy = did_you_mean(pattern, paths, "Give its path from content/.")
        yield f'`exclude` leaves nothing out for "{pattern}"', remedy


def _misspelt_keys(show: tuple[str, ...], survey: Survey) -> Iterator[tuple[str, str]]:
    """A key under `show` that no page has may be for pages still to come, unless pages have one very like it."""
    used = {key for source in survey.sources for key in source.header.fields}
    for shown in show:
        if word(shown) in used:
            continue
        message = f'`show` names "{shown}", which no page has'
        like = sorted(key for key in used if is_one_slip_from(word(shown), key))
        if like:
            yield message, f'Did you mean "{like[0]}"?'
        elif any(word(part) in used for part in re.split(r"[\s;]+", shown)):
            yield message, "Put a comma between two keys."
