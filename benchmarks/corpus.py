"""A seeded campaign of any length, its prose as a Pelican and a Hugo site, and its events as a Beancount ledger."""

import random
import re
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops

from benchmarks.prose import Writer

FIRST_DAY = date(1995, 1, 1)
WORDS = 950
ENTRIES_A_CHARACTER = 6
ENTRIES_A_SECRET = 4


class Post(NamedTuple):
    name: str
    day: date
    party: list[str]
    events: list[str]
    text: str  # With links written as {{name}}.
    secret: str  # The rivals, which hide nothing, don't get it.


def _character(n: int) -> str:
    return f"hero-{n}"


def _reward(cycle: int, week: int, healer: str, scout: str) -> str:
    return (
        f"{{quest: Errand {cycle}, giver: {healer}, reward: 5 gp}}",
        f"{{loot: Trinket {cycle}, to: {healer}}}",
        f"{{give: Trinket {cycle}, to: {scout}}}",
        "{share: 1 gp, to: party}",
        f"{{injure: {scout}, injury: Sore Feet, effect: -1 speed, lasts: 3 days}}",
        f"{{quest: Errand {cycle}, status: done}}",
    )[week]


def posts(entries: int) -> list[Post]:
    """One a week, each with eight events. Every six weeks one character joins and another is wounded and nursed."""
    rng = random.Random(4)
    writer = Writer(rng)
    found = []
    for n in range(entries):
        cycle, week = divmod(n, ENTRIES_A_CHARACTER)
        patient, healer, scout, *others = (_character(cycle + i) for i in range(5))
        events = [
            f"{{encounter: Fight {n}}}",
            f"{{hit: {scout}, damage: {rng.randint(1, 20)}}}",
            f"{{hit: {healer}, damage: {rng.randint(1, 20)}, note: {writer.fill('a <adjective> <person>')}}}",
            f"{{treasure: {n + 1} gp}}",
            f"{{spend: {1 + n % 9} sp, for: {writer.fill('the <person> at the <place>')}}}",
            f"{{xp: {10 + n % 7}, split: yes}}",
            _reward(cycle, week, healer, scout),
        ]
        if week == 2:
            events.append(f"{{mortal_wounds: {patient}, by: {healer}, roll: 9}}")
        elif week > 2:
            checks = f"endurance: 14, heal: {{by: {healer}, roll: 9, aid: {{by: {others[0]}, roll: 12}}}}"
            events.append(f"{{recovery: {patient}, at: camp, {checks}, nature: {{by: {scout}, roll: 15}}}}")
        else:
            events.append(f"{{healing: {scout}, surges: 1}}")
        if n == entries - 1:
            events[1] = f"{{injure: {others[1]}, severity: grievous}}"  # So that the build has odds to work out.
        party = [healer, scout, *others]
        day = FIRST_DAY + timedelta(weeks=n)
        secret = "" if n % ENTRIES_A_SECRET else writer.secret()
        found.append(Post(f"entry-{n}", day, party, events, writer.story(WORDS, [patient, *party]), secret))
    return found


def roster(entries: int) -> list[str]:
    return [_character(n) for n in range((entries - 1) // ENTRIES_A_CHARACTER + 5)]


def _write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def _linked(text: str, link: Callable[[str], str]) -> str:
    return re.sub(r"\{\{(.*?)\}\}", lambda written: link(written[1]), text)


def bloodied(root: Path, entries: int) -> None:
    log = posts(entries)
    settings = (
        f"title: Bench\nrules: mortal-wounds\nurl: https://example.org/\ngame_day: Sunday\nas_of: {log[-1].day}\n"
    )
    settings += (
        "show: [race]\ncalendar: {months: {Thaw: 180, Frost: 185}}\nbreaks: [{from: 1995-01-03, to: 1995-01-04}]\n"
    )
    files = {
        "content/campaign.yml": settings,
        "content/notes/map.md": "---\nmap: map.svg\npins: [{to: hero-1, at: [10, 20]}]\n---\n",
        "content/notes/map.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>',
    }
    for n, name in enumerate(roster(entries)):
        sheet = (
            f"start: {{hp: 30, surges: 8, skills: {{endurance: 4, heal: {n % 7}, nature: {n % 5}}}, trained: [heal]}}"
        )
        joined = FIRST_DAY + timedelta(weeks=max(n - 4, 0) * ENTRIES_A_CHARACTER)
        files[f"content/characters/{name}.md"] = (
            f"---\nclass: Fighter\nrace: Elf\nplayer: P{n % 5}\njoined: {joined}\n{sheet}\n---\nOne of the company.\n"
        )
    for n, post in enumerate(log):
        events = "".join(f"  - {event}\n" for event in post.events)
        header = (
            f"title: {post.name}\ndate: {post.day}\nsession: {n}\nparty: [{', '.join(post.party)}]\nevents:\n{events}"
        )
        header += "" if n else "world_date: 1 Thaw 412\n"
        text = _linked(post.text, "[[{}]]".format)
        files[f"content/sessions/{post.name}.md"] = f"---\n{header}---\n{text}{post.secret}"
    _write(root, files)


def beancount(root: Path, entries: int) -> None:
    """A transaction for each event, between an account for each character and the company's."""
    lines = [f"{FIRST_DAY} open Assets:{name.title()}" for name in ("company", *roster(entries))]
    for post in posts(entries):
        for n, event in enumerate(post.events):
            lines += [
                f'{post.day} * "{event}"',
                f"  Assets:{post.party[n % 4].title()}  {n + 1} GP",
                "  Assets:Company",
            ]
    _write(root, {"ledger.beancount": "\n".join(lines) + "\n"})


def pelican(root: Path, entries: int) -> None:
    settings = "SITENAME = 'Bench'\nSITEURL = 'https://example.org'\nPATH = 'content'\nTIMEZONE = 'UTC'\n"
    # Without pages, its index would repeat every entry's summary; without a cap, its feed every entry.
    files = {
        "pelicanconf.py": f"{settings}DEFAULT_PAGINATION = 10\nFEED_MAX_ITEMS = 20\nDISPLAY_PAGES_ON_MENU = False\n"
    }
    files |= {f"content/pages/{name}.md": f"Title: {name}\n\nOne of the company.\n" for name in roster(entries)}
    for post in posts(entries):
        text = _linked(post.text, lambda name: f"[{name}]({{filename}}/pages/{name}.md)")
        files[f"content/{post.name}.md"] = f"Title: {post.name}\nDate: {post.day}\n\n{text}"
    _write(root, files)


def _hugo_frame() -> dict[str, str]:
    page = "<!doctype html><html><head><title>{{ .Title }}</title></head><body><h1>{{ .Title }}</h1>%s</body></html>"
    listing = (
        page % '{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ .Summary | plainify }}{{ end }}'
    )
    return {
        "hugo.toml": "baseURL = 'https://example.org/'\ntitle = 'Bench'\n[services.rss]\nlimit = 20\n",
        "layouts/_default/single.html": page % "{{ .Content }}",
        "layouts/_default/list.html": listing,
    }


def hugo(root: Path, entries: int) -> None:
    files = _hugo_frame() | {
        f"content/characters/{name}.md": f"---\ntitle: {name}\n---\nOne of the company.\n" for name in roster(entries)
    }
    for post in posts(entries):
        text = _linked(post.text, lambda name: f"[{name}](/characters/{name}/)")
        files[f"content/sessions/{post.name}.md"] = f"---\ntitle: {post.name}\ndate: {post.day}\n---\n{text}"
    _write(root, files)


def notes(count: int) -> dict[str, str]:
    """By path, in 30 folders. Each has about 400 words, and links to 20 others."""
    rng = random.Random(5)
    writer = Writer(rng)
    paths = [f"notes/folder-{n % 30}/note-{n}" for n in range(count)]
    found = {}
    for path in paths:
        lines = [writer.sentence(link) for link in rng.sample(paths, 20)]
        found[path] = "\n\n".join(" ".join(lines[start : start + 5]) for start in range(0, 20, 5)) + "\n"
    return found


def bloodied_vault(root: Path, count: int) -> None:
    files = {"content/campaign.yml": "title: Bench\nrules: none\nshow: [race]\n"}
    for path, text in notes(count).items():
        linked = _linked(text, lambda to: f"[[{to.rpartition('/')[2]}]]")
        files[f"content/{path}.md"] = f"---\nrace: Elf\n---\n{linked}"
    _write(root, files)


def hugo_vault(root: Path, count: int) -> None:
    files = _hugo_frame()
    for path, text in notes(count).items():
        linked = _linked(text, lambda to: f"[{to.rpartition('/')[2]}](/{to}/)")
        files[f"content/{path}.md"] = f"---\ntitle: {path.rpartition('/')[2]}\nrace: Elf\n---\n{linked}"
    _write(root, files)


def album(root: Path, photos: int) -> None:
    """Pictures of a phone's size and weight, with detail at several scales and grain on top."""
    rng = random.Random(6)
    width, height = 4032, 3024
    embeds = "".join(f"![[{n}.jpg]]\n\n" for n in range(photos))
    _write(root, {"content/campaign.yml": "title: Bench\nrules: none\n", "content/notes/album.md": embeds})
    photo = Image.new("RGB", (width, height))
    for scale, share in ((256, 1.0), (32, 0.3), (8, 0.15), (1, 0.08)):
        coarse = width // scale, height // scale
        noise = Image.frombytes("RGB", coarse, rng.randbytes(coarse[0] * coarse[1] * 3))
        photo = Image.blend(photo, noise.resize((width, height)), share)
    for n in range(photos):
        ImageChops.offset(photo, 13 * n).save(root / f"content/{n}.jpg", quality=92)
