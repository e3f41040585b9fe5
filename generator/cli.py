"""The command line: arguments in, text out. Each command imports what it needs, so that none waits for the others."""

import gc
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import click

from generator.problems import Problem, Refusal, Stopped, Where, distinct
from generator.reading.content import icloud
from generator.rules.features import PRESETS
from generator.terminal import report, say
from generator.words import counted


def _date(context: click.Context, parameter: click.Parameter, typed: str | None) -> date | None:
    from generator.reading.headers.dates import read_date

    try:
        return None if typed is None else read_date(typed, None)
    except Refusal as refusal:
        raise click.BadParameter(f"{refusal.message}. Write it as 2026-10-04.") from None


_today = click.option("--today", metavar="DATE", callback=_date, help="Replay up to this date. Overrides `as_of`.")
_strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
_port = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
_host = click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves your whole network.")


def _find_campaign(chosen: Path | None) -> Path:
    here = (chosen or Path.cwd()).resolve()
    folders = [here] if chosen else [here, *here.parents]
    for folder in folders:
        settings = folder / "content" / "campaign.yml"
        if settings.exists() or icloud.is_evicted(settings):
            return folder
    raise Refusal(
        f"there is no content/campaign.yml in {here}{'' if chosen else ' or above it'}",
        "Start a campaign with `bloodied init`, or name one with `bloodied -C FOLDER`.",
    )


@contextmanager
def _campaign(find: Callable[[Path | None], Path] = _find_campaign) -> Iterator[Path]:
    """The campaign's folder. Whatever stops the command is reported, with exit status 1."""
    root = Path()
    try:
        root = find(click.get_current_context().obj)
        yield root
    except Stopped as stopped:
        report(root, stopped.problems)
        if (errors := sum(problem.level == "error" for problem in distinct(stopped.problems))) > 1:
            say(f"{counted(errors, 'error')}. Nothing was written.", err=True)
    except Refusal as refusal:
        report(root, [refusal.at(Where("", 0))])
    except BrokenPipeError:
        raise  # Click ends quietly.
    except OSError as error:
        report(root, [Problem("error", Where(str(error.filename or ""), 0), error.strerror or str(error))])
    else:
        return
    sys.exit(1)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-C", "campaign", type=Path, metavar="CAMPAIGN", help="The campaign's folder. Default: the nearest.")
@click.version_option(package_name="bloodied")
@click.pass_context
def main(context: click.Context, campaign: Path | None) -> None:
    """A campaign journal that works out injuries, recovery and the odds."""
    context.obj = campaign
    # A build makes many small objects and keeps nearly all of them, so looking for garbage is mostly wasted.
    gc.set_threshold(2_000_000)
    context.call_on_close(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


@main.command()
@click.argument("folder", metavar="[DIR]", type=Path, default=Path())
@click.option(
    "--rules", type=click.Choice(list(PRESETS), case_sensitive=False), default=next(iter(PRESETS)), show_default=True
)
@click.option("--workflow", is_flag=True, help="Write only the GitHub workflow, into a campaign that you have.")
def init(folder: Path, rules: str, workflow: bool) -> None:
    """Start a campaign. Never overwrites."""
    from generator.commands.init import add_workflow, init

    if workflow:
        with _campaign(lambda chosen: _find_campaign((chosen or Path()) / folder)) as root:
            add_workflow(root)
        return
    with _campaign(lambda chosen: (chosen or Path()) / folder) as root:
        init(root, rules)


@main.command()
@_today
def words(today: date | None) -> None:
    """Write templates/messages.po, in which you can translate or reword the site. Never overwrites."""
    from generator.commands.words import words

    with _campaign() as root:
        words(root)


@main.command()
@click.argument("title", nargs=-1)
@_today
def new(title: tuple[str, ...], today: date | None) -> None:
    """Write today's entry, with a form for each roll that is due."""
    from generator.commands.new import new

    with _campaign() as root:
        new(root, " ".join(title), today)


def _campaign_if_any(context: click.Context) -> Path | None:
    try:
        return _find_campaign(context.find_root().params.get("campaign"))
    except Refusal:
        return None


def _for_the_shell(words: list[str]) -> list[str]:
    """Bash puts a word on the line as it is given, where the other shells quote it."""
    if os.environ.get("_BLOODIED_COMPLETE", "").startswith("bash"):
        return [re.sub(r"[^\w=,.+-]", r"\\\g<0>", word) for word in words]
    return words


def _complete_line(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    from generator.commands.log_help import complete_line

    return _for_the_shell(complete_line(_campaign_if_any(context), list(context.params["words"] or ()), incomplete))


def _complete_name(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    from generator.commands.log_help import complete_name

    return _for_the_shell(complete_name(_campaign_if_any(context), incomplete))


def _complete_sheet(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    from generator.commands.log_help import complete_sheet
    from generator.writing.recruiting import SHEET_KEYS

    words = list(context.params["fields"] or ())
    return _for_the_shell(complete_sheet(_campaign_if_any(context), SHEET_KEYS, words, incomplete))


def _writes_an_entry(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--entry", type=Path, metavar="FILE", help="The entry to add to. Default: the last of today's."),
        click.option("--dry-run", is_flag=True, help="Say how it would come out, and write nothing."),
        click.option("--seed", type=int, metavar="N", help="Throw the same dice as any other run with this number."),
        _today,
    )
    for option in reversed(options):
        command = option(command)
    return command


# A value such as -1 is no option. Click would find -h in any that has an h, so that is looked for among the words.
@main.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[VERB] VALUE [FIELD=VALUE]...", nargs=-1, shell_complete=_complete_line)
@click.option("--undo", is_flag=True, help="Take out what `log`, `roll` or the desk last wrote.")
@_writes_an_entry
@click.option("--help", "wants_help", is_flag=True, help="List the verbs or, after a verb, its fields.")
def log(words: tuple[str, ...], undo: bool, wants_help: bool, **options: Any) -> None:
    """Add an event to today's entry.

    \b
    bloodied log treasure '25 gp' for='The ferry'
    bloodied log Brann endurance=14 heal=roll     (a roll that is due needs no verb)
    bloodied log - < rolls.txt                    (one to a line, all or none)
    """
    if unknown := [word for word in words if re.fullmatch("--[a-z-]+(=.*)?", word)]:
        raise click.NoSuchOption(unknown[0])
    if wants_help or "-h" in words:
        from generator.commands.log_help import verb_help, verbs_help

        context = click.get_current_context()
        root = _campaign_if_any(context)
        verb = next((word for word in words if word != "-h"), "")
        with _campaign(lambda chosen: Path()):
            say(verb_help(root, verb) if verb else f"{context.get_help()}\n\n{verbs_help(root)}")
        return
    if undo and (words or options["entry"]):
        raise click.UsageError("--undo takes out the last write, whatever it was. Give it alone.")
    if not (undo or words):
        raise click.UsageError("Give an event, as in: bloodied log treasure '25 gp'. --help lists the verbs.")
    from generator.commands import log as logging
    from generator.commands import undo as undoing

    with _campaign() as root:
        if undo:
            undoing.undo(root, options["today"], dry_run=options["dry_run"])
        elif words == ("-",):
            logging.log_lines(root, sys.stdin.buffer, logging.Options(**options))
        else:
            logging.log(root, list(words), logging.Options(**options))


@main.command()
@click.argument("who", nargs=-1, shell_complete=_complete_name)
@_writes_an_entry
def roll(who: tuple[str, ...], **options: Any) -> None:
    """Throw the dice for every recovery roll that is due."""
    from generator.commands.log import Options, roll

    with _campaign() as root:
        roll(root, list(who), Options(**options))


@main.command()
@click.argument("name")
@click.argument("fields", metavar="[FIELD=VALUE]...", nargs=-1, shell_complete=_complete_sheet)
@_today
def recruit(name: str, fields: tuple[str, ...], today: date | None) -> None:
    """Write a new character's sheet. Never overwrites.

    \b
    bloodied recruit Grub class=Wizard player=Cat hp=20 skills.heal=6 trained=heal
    """
    from generator.commands.recruit import recruit

    with _campaign() as root:
        recruit(root, name, list(fields), today)


@main.command()
@click.option("--out", type=Path, metavar="DIR", help="Where to write. Default: site/ in the campaign.")
@_strict
@_today
def build(**options: Any) -> None:
    """Write the site."""
    from generator.commands.building import build

    with _campaign() as root:
        build(root, **options)


@main.command()
@_strict
@click.option("--all", "every", is_flag=True, help="List every warning, however many there are.")
@click.option("--secrets", is_flag=True, help="List every hidden page and passage, and what hides it.")
@_today
def check(**options: Any) -> None:
    """Report problems and the newest rolls. Writes nothing."""
    from generator.commands.building import check

    with _campaign() as root:
        check(root, **options)


@main.command()
@_port
@_host
@click.option("--dm", is_flag=True, help="Show secrets and drafts, on this machine only. Writes no site.")
@_today
def serve(host: str, port: int, dm: bool, today: date | None) -> None:
    """Build, serve, and rebuild when a file changes."""
    from generator.commands.serve import serve
    from generator.hosts import is_loopback

    if dm and not is_loopback(host):
        raise click.UsageError("--dm shows secrets, so it serves on loopback only. Leave out --host.")
    with _campaign() as root:
        serve(root, host, port, today, dm=dm)


@main.command()
@_port
@_host
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@_today
def desk(host: str, port: int, no_browser: bool, today: date | None) -> None:
    """Serve the site, and run a game night from your browser."""
    from generator.commands.serve import desk

    with _campaign() as root:
        desk(root, host, port, today, opens_browser=not no_browser)


@main.command()
@click.option("--json", "as_json", is_flag=True, help="What site/state.json holds.")
@click.option("--chat", is_flag=True, help="For pasting into Discord.")
@_today
def status(as_json: bool, chat: bool, today: date | None) -> None:
    """Who can play, and what is due."""
    from generator.commands.status import status

    if as_json and chat:
        raise click.UsageError("Choose one of --json and --chat.")
    with _campaign() as root:
        status(root, today, as_json=as_json, chat=chat)


@main.command()
@click.argument("who", shell_complete=_complete_name)
@click.option("--at", metavar="PLACE", help="A place, or unsafe, camp or town. Default: where the patient is.")
@click.option("--heal", metavar="WHO", help="Who rolls Heal.")
@click.option("--nature", metavar="WHO", help="Who rolls Nature.")
@click.option(
    "--aid", metavar="CHECK:WHO[:SKILL]", multiple=True, help="Aid Another, as in heal:Kest. May be repeated."
)
@click.option("--fall", is_flag=True, help="The odds of dropping to 0 hp today. Under Mortal Wounds it needs --at.")
@click.option(
    "--hp", type=click.IntRange(-9999, 9999), metavar="N", help="With --fall, the hit points that it is to, such as -3."
)
@click.option("--examiner", metavar="WHO", help="With --fall, who makes the roll. Default: someone untrained.")
@click.option(
    "--amend", metavar="KEY=VALUE", multiple=True, help="Try a rule, as in fatal_failures=4. May be repeated."
)
@click.option("--json", "as_json", is_flag=True)
@_today
def odds(**options: Any) -> None:
    """The exact odds of a recovery, or of a fall."""
    from generator.commands.odds import odds

    if options["examiner"] and not options["fall"]:
        raise click.UsageError("--examiner is for the roll after a fall. Add --fall.")
    if options["hp"] is not None and not options["fall"]:
        raise click.UsageError("--hp is for the depth of a fall. Add --fall.")
    with _campaign() as root:
        odds(root, **options)


@main.command()
@click.option("--remote", default="origin", show_default=True, help="A git remote's name or address.")
@click.option("--branch", default="gh-pages", show_default=True)
@click.option("--yes", "-y", is_flag=True, help="Don't ask before pages go public for the first time.")
@click.option("--if-newest", is_flag=True, help="Push nothing unless origin's branch is at the commit checked out.")
@click.option("--any-size", is_flag=True, help="Allow files past GitHub's 100 MiB, for another host.")
@_today
def publish(**options: Any) -> None:
    """Build afresh, and push the site alone as a single commit."""
    from generator.commands.publish import publish

    with _campaign() as root:
        publish(root, **options)
