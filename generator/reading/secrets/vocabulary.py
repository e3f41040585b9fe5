"""The lists of words.toml, joined into the phrases that labels are compared with."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from itertools import pairwise, product
from pathlib import Path

_POSSESSIVE = re.compile(r"(?<=\w)['’`´]s\b", re.I)
_RUN = re.compile(r"[^\W\d_]+|\d+")


def words_of(text: str) -> list[str]:
    """A text's words in lower case, split at punctuation, digits and camelCase, less possessives."""
    text = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", text)).replace("&", " and ")
    words = []
    for run in _RUN.findall(text):
        if run[1:].islower():
            words.append(run.casefold())
            continue
        humps = [i for i in range(1, len(run)) if _is_hump(run, i)]
        words += [run[start:end].casefold() for start, end in pairwise([0, *humps, len(run)])]
    return words


def _is_hump(run: str, i: int) -> bool:
    """Where the second word of gmOnly or of DMNotes begins."""
    return run[i].isupper() and (run[i - 1].islower() or run[i + 1 : i + 2].islower())


def _phrases(*lists: set[str]) -> set[str]:
    return {"".join(parts) for parts in product(*lists)}


def _any_of(*lists: set[str]) -> str:
    return f"(?:{'|'.join(sorted(set().union(*lists)))})"


class Vocabulary:
    """A language's phrases, each with its words run together, since a label's spaces make no difference."""

    def __init__(self, language: str) -> None:
        languages = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
        typed: defaultdict[str, list[str]] = defaultdict(list)
        for code in ("en", language.lower().partition("-")[0]):
            for name, phrases in languages.get(code, {}).items():
                typed[name] += phrases
        typed["addresses"] = [warning.removesuffix("{dm}") for warning in typed["warnings"] if warning.endswith("{dm}")]
        typed["warnings"] = [warning.format(dm=dm) for warning in typed["warnings"] for dm in typed["dm"]]
        self.typed = typed

        self.dm = self.listed("dm")
        self.secret = self.listed("secret")
        self.states = self.listed("states")
        self.secrets = self.listed("secrets")
        self.spoilers = self.listed("spoilers")
        self.warnings = self.listed("warnings")
        self.lead_ins = self.listed("lead_ins")
        self.whole = self.listed("whole")
        self.prepared = self.listed("prepared")
        self.scenes = self.listed("scenes")
        self.shared = self.listed("shared")
        self.draft = self.listed("draft")
        self.prep = self.listed("prep")
        self.templates = self.listed("templates")
        self.articles = self.listed("articles")
        self.about = self.listed("about")
        self.begins = self.listed("begins")
        self.ends = self.listed("ends")
        self.yes = self.listed("yes")
        self.everyone = self.listed("everyone")
        self.kept = self.listed("kept")

        owned = _phrases({"", "s"}, {"", *self.listed("between")}, self.kept)
        self.dm_then_kept = _phrases(self.dm, owned)
        self.title_then_kept = _phrases(self.listed("titles"), owned)
        self.kept_then_dm = _phrases(self.kept, {"", *self.listed("of")}, self.dm)

        everyday = self.listed("everyday")
        self.for_the_dm = _phrases(self.listed("addresses"), self.dm - everyday)
        self.for_any_master = _phrases(self.listed("addresses"), everyday)
        self.papers = self.listed("papers") | self.kept

        dm = _any_of(self.dm)
        to = _any_of(self.listed("to"))
        secret = _any_of(self.secret)
        kept = _any_of(self.kept, self.lead_ins)
        between = _any_of(self.listed("between"))
        matter = _any_of(self.listed("matter"))
        # Whatever matches `dms_own` or one of the phrases with `kept` holds this, which is quicker to look for.
        owner = _any_of(self.dm, self.listed("titles"))
        joint = _any_of(self.listed("to"), self.listed("of"))
        self.dm_beside_kept = re.compile(rf"{owner}s?{between}?{kept}|{kept}{joint}?(?:the)?{dm}")
        # Left to be compiled when first used, since that is slow and many campaigns never need it.
        self.dms_own = (
            rf"(?:{secret}|{to})?(?:the)?{dm}{{1,2}}s?{between}?{kept}(?:(?:and)?{kept}){{0,4}}{matter}?"
            rf"|{secret}?{kept}{{1,2}}{to}?(?:the)?{dm}(?:only)?"
        )

    def listed(self, name: str) -> set[str]:
        return {"".join(words_of(phrase)) for phrase in self.typed[name]}

    def telltales(self) -> set[str]:
        """A word from each phrase that can mark a passage. A text with none of them has no label."""
        names = ("dm", "titles", "warnings", "secret", "secrets")
        phrases = [words_of(phrase) for name in names for phrase in self.typed[name]]
        return {max(words, key=len) for words in phrases if len(words) == 1 or not self.dm.intersection(words)}
