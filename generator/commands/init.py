"""`init`: a campaign that builds as it is."""

import json
import re
import secrets
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from tzlocal import get_localzone_name

from generator.built_in import STARTERS
from generator.commands.creating import create
from generator.markup.syntax import printable
from generator.problems import Refusal
from generator.reading.content.settings import SETTINGS_FILE
from generator.reading.headers.flow import as_yaml
from generator.rules.features import PRESETS
from generator.terminal import say
from generator.words import listed

# Packaging tools and git both treat these names specially, so the starters have them without the dot.
_DOTTED = ("gitignore", "github")


def init(root: Path, rules: str) -> None:
    if (root / SETTINGS_FILE).exists():
        raise Refusal(f"{root / SETTINGS_FILE} is already there", "This folder is a campaign. Name another one.")
    name = " ".join(re.split(r"[\s_-]+", printable(root.resolve().name))).strip()
    blanks = {
        "TITLE": as_yaml(name.title() if name.islower() else name or "Our Campaign"),
        "RULES": rules,
        "TIMEZONE": _timezone(),
        "FEED_ID": secrets.token_hex(8),
        "SOURCE": _source(),
    }
    edition = ["fourth-edition"] if PRESETS[rules].falling.is_fourth_edition else []
    files = _filled(root, [STARTERS / name for name in ("all", *edition, rules)], blanks)
    for folder in ("sessions", "places", "notes"):
        (root / "content" / folder).mkdir(parents=True, exist_ok=True)
    # The settings make the folder a campaign, so they come last: a run that fails before that can be repeated.
    for target in sorted(files, key=lambda target: target == root / SETTINGS_FILE):
        try:
            create(target, files[target])
        except FileExistsError:
            advice = " Add /site/ to it." if target.name == ".gitignore" else ""
            say(f"Kept your own {target}.{advice}")
    say(f"Started a campaign with `rules: {rules}` in {root.resolve()}. In that folder:")
    say("  1. Look over content/campaign.yml, and add each character, as in `bloodied recruit Sela class=Rogue hp=25`.")
    say("  2. `bloodied desk` opens the pages on which you log a game, and shows the players' site.")
    say("  3. To put it online, follow the manual's page on publishing. Keep this folder's own repository private.")


def add_workflow(root: Path) -> None:
    """Writes the GitHub workflow into a campaign. Raises Refusal, with nothing written, if a file is in the way."""
    files = _filled(root, [STARTERS / "all"], {"SOURCE": _source()}, within="github")
    names = listed(target.relative_to(root).as_posix() for target in files)
    if any(target.exists() for target in files):
        raise Refusal("this campaign already has a workflow", f"To replace it, first delete {names}.")
    for target, text in files.items():
        create(target, text)
    say(f"Wrote {names}. The manual's page on publishing says what to set on GitHub.")


def _filled(root: Path, starters: list[Path], blanks: dict[str, str], within: str = "") -> dict[Path, str]:
    """The text of each of the starters' files, by its place in the campaign. Those of one name are joined.

    `blanks` has the text for each <<NAME>>. `within` chooses one of the starters' folders.
    """
    files: dict[Path, str] = {}
    for starter in starters:
        for path in sorted(path for path in (starter / within).rglob("*") if path.is_file()):
            first, *rest = path.relative_to(starter).parts
            target = root.joinpath(f".{first}" if first in _DOTTED else first, *rest)
            text = path.read_text(encoding="utf-8")
            files[target] = files.get(target, "") + re.sub(r"<<(\w+)>>", lambda blank: blanks[blank[1]], text)
    return files


def _timezone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        say("This machine's time zone has no name, so campaign.yml says UTC. Put your own there.")
        return "UTC"


def _source() -> str:
    """The git address that this copy was installed from, if a workflow could install from it too."""
    origin = json.loads(distribution("bloodied").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    commit = origin.get("vcs_info", {}).get("commit_id")
    source = f"git+https://{url.netloc.rpartition('@')[2]}{url.path}@{commit}"
    return source if commit and url.scheme == "https" and re.fullmatch(r"[\w:/.@+-]+", source) else ""
