"""A small campaign on disk, and the command run against it."""

import gzip
import json
import re
from datetime import date, timedelta
from pathlib import Path

from click.testing import CliRunner

from generator.cli import main
from generator.language.locale import Locale
from generator.rules.engine.terms import Terms
from generator.site.links.converting import notices_in

REPOSITORY = Path(__file__).parent.parent
DAY_0 = date(2026, 10, 4)  # A Sunday.


def sheet(hp, surges, skills, trained="", level=1):
    return (
        f"---\nstart: {{level: {level}, hp: {hp}, surges: {surges}, skills: {{{skills}}}, trained: [{trained}]}}\n---\n"
    )


CAST = {
    "characters/Brann.md": sheet(32, 11, "endurance: 7, heal: 1, nature: 1", "endurance"),
    "characters/Sela.md": sheet(25, 7, "endurance: 1, heal: 6, nature: 1", "heal"),
    "characters/Kest.md": sheet(26, 1, "endurance: 2, heal: 1, nature: 6", "nature"),
    "characters/Tam.md": sheet(39, 7, "endurance: 2", level=4),
    "places/Hilltop Camp.md": "---\nsafety: camp\n---\n",
    "places/Reedham.md": "---\nsafety: point of light\n---\n",
}
CATALOGUES = {
    "mortal-wounds": {},
    "none": {},
    "5e": {},
    "old-school": {},
    "wound-track": {
        "injuries/Knee.md": "---\nseverity: moderate\nstarts: Limping\naggravated_by: Running\n"
        "stages: [{name: Stiff}, {name: Limping, effect: -1 speed}, {name: Lame, effect: Slowed}]\n---\n",
        "injuries/Ribs.md": "---\nseverity: significant\nstages: [Sore, Knitting, Cracked, Splintered]\n"
        "starts: Cracked\nmaintain: moderate\nimprove: hard\nevery: 2\naggravation: 12\n---\n",
        "injuries/Skull.md": "---\nseverity: severe\nstages: [Dazed, Split, {name: Coma, final: yes}]\nstarts: Split\n"
        "maintain: 12\nimprove: 18\n---\n",
    },
    "minor-major": {
        "injuries/Leg.md": "---\nnumber: 1\nminor: {name: Sprained Ankle, effect: -1 speed}\n"
        "major: {name: Broken Leg, effect: Slowed}\n---\n",
        "injuries/Arm.md": "---\nnumber: 2\nminor: {name: Wrenched Wrist}\nmajor: {name: Broken Arm}\n---\n",
    },
}

AILMENTS = {
    "injuries/Fever.md": "---\nstages: [Shivers, {name: Burning, effect: -1 surge}, Wasting]\nstarts: Burning\n---\n",
    "injuries/Cough.md": "---\nstages: [Tickle, Hacking, Rattling]\nstarts: Hacking\nevery: week\n---\n",
    "injuries/Lost Eye.md": "---\nnumber: 5-7\neffect: -2 Perception\nlasts: forever\n---\n",
    "injuries/Bedridden.md": "---\nlasts: 2 weeks\nbenched: yes\n---\n",
}

TABLES = {
    "injuries/Dismemberment.md": """---
dice: 2d6
per_injury: -1
rows:
  - {roll: 2 or less, name: Slain, dead: yes}
  - {roll: 3-4, name: Gangrene, lasts: 1d3 weeks, benched: yes, then: dead}
  - {roll: 5-6, name: Bed Rest, lasts: 1 week, benched: yes, table: Lost Parts}
  - {roll: 7-9, name: Broken Arm, effect: No shield, lasts: 3d4 weeks}
  - {roll: 10-11, name: Knocked Out, effect: Out for 1d6 rounds}
  - {roll: 12+, name: Second Wind, hp: 1}
---
""",
    "injuries/Lost Parts.md": """---
dice: d4
rows:
  - {roll: 1, name: Lost Head, dead: yes}
  - {roll: 2-4, name: Lost Ear, lasts: forever}
---
""",
    "injuries/Exhaustion.md": """---
per_rest: 1
levels: [{effect: Weary}, {effect: Slow}, {effect: Spent, benched: yes}, {dead: yes}]
---
""",
}

ENGLISH = Locale(Terms())
NOTICES = notices_in(ENGLISH)


def day(n):
    return (DAY_0 + timedelta(n)).isoformat()


def published(site):
    """Every output file's name and text, with the search index unpacked and the calendar's lines unfolded."""
    texts = {}
    for path in filter(Path.is_file, site.rglob("*")):
        data = path.read_bytes()
        data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
        name = path.relative_to(site).as_posix()
        texts[name] = name + data.decode(errors="replace").replace("\r\n ", "")
    return texts


def leaks(site):
    """The word CANARY marks a secret."""
    return [name for name, text in site.items() if "canary" in text.lower()]


class Table:
    def __init__(self, root, rules):
        self.root = root
        self.site = root / "site"
        self.today = 0
        self.settings = {"title": "Test", "rules": rules, "url": "https://dm.example/fen"}
        self.set().write({**CAST, **CATALOGUES[rules]})

    def with_tables(self):
        """Under rules that have a use for `fall_table`, a fall calls for a roll."""
        return self.write(TABLES).set(fall_table="Dismemberment")

    def set(self, **settings):
        self.settings |= settings
        return self.write({"campaign.yml": "".join(f"{key}: {value}\n" for key, value in self.settings.items())})

    def write(self, files):
        for name, text in files.items():
            path = self.root / "content" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def log(self, n, *events, header=""):
        """An entry on day n, which becomes today. Each event is what goes between its braces."""
        self.today = n
        self.last = f"content/sessions/{day(n)}.md:{len(events) + 2 + header.count(chr(10))}"
        listed = "".join(f"- {{{event}}}\n" for event in events)
        return self.write({f"sessions/{day(n)}.md": f"---\n{header}events:\n{listed}---\nThe story.\n"})

    def on(self, n):
        self.today = n
        return self

    def run(self, *words, status=0):
        arguments = ["-C", str(self.root), *words, "--today", day(self.today)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    @property
    def state(self):
        return json.loads(self.run("status", "--json").stdout)

    def __getitem__(self, name):
        return self.state["characters"][name]

    def injuries(self, name, *keys):
        found = [tuple(injury[key] for key in keys) for injury in self[name]["injuries"]]
        return [values[0] for values in found] if len(keys) == 1 else found

    @property
    def warnings(self):
        return self.run("status", "--json").stderr

    @property
    def errors(self):
        return self.run("check", status=1).stderr

    def refuses(self, words):
        """Whether the last event logged is an error that says this."""
        return self.says(self.errors, "error", words)

    def warns(self, words):
        return self.says(self.warnings, "warning", words)

    def says(self, printed, level, words):
        """In that event's own message or remedy. The echo of the source line would hold the event's words anyway."""
        problems = re.findall(rf"(?m)^{self.last}: {level}: (.*\n)(?: *\d+ \|.*\n)?(  .*)?", printed)
        return any(words in message + remedy for message, remedy in problems)

    def odds(self, *words):
        return json.loads(self.run("odds", *words, "--json").stdout)

    def build(self):
        self.result = self.run("build")
        return published(self.site)

    def page(self, address):
        """Drawn in memory, which is much quicker than a build."""
        from generator.build import make

        path = address if "." in address else f"{address}/index.html".lstrip("/")
        return make(self.root, date.fromisoformat(day(self.today))).site[path].decode()

    def words(self, address):
        return " ".join(re.sub(r"<[^>]*>", " ", self.page(address).partition("<main")[2]).split())
