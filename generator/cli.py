"""The command line: arguments in, text out. Each command imports what it needs, so that none waits for the others."""

import gc
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import click

from generator.problems import Problem, Refusal, Stopped, Where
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
        if (errors := sum(problem.level == "error" for problem in set(stopped.problems))) > 1:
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
@click.argument("title", nargs=-1)
@_today
def new(title: tuple[str, ...], today: date | None) -> None:
    """Write today's entry, with a form for each roll that is due."""
    from generator.commands.new import new

    with _campaign() as root:
        new(root, " ".join(title), today)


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
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--dm", is_flag=True, help="Show secrets and drafts, on this machine only. Writes no site.")
@_today
def serve(host: str, port: int, dm: bool, today: date | None) -> None:
    """Build, serve, and rebuild when a file changes."""
    from generator.serving.server import is_loopback
    from generator.serving.session import serve

    if dm and not is_loopback(host):
        raise click.UsageError("--dm shows secrets, so it serves on loopback only. Leave out --host.")
    with _campaign() as root:
        serve(root, host, port, today, dm=dm)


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
@click.argument("who")
@click.option("--at", metavar="PLACE", help="A place, or unsafe, camp or town. Default: where the patient is.")
@click.option("--heal", metavar="WHO", help="Who rolls Heal.")
@click.option("--nature", metavar="WHO", help="Who rolls Nature.")
@click.option(
    "--aid", metavar="CHECK:WHO[:SKILL]", multiple=True, help="Aid Another, as in heal:Kest. May be repeated."
)
@click.option("--fall", is_flag=True, help="The odds of dropping to 0 hp today, under Mortal Wounds. Needs --at.")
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
