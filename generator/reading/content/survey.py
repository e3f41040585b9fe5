"""Every file under content/, sorted into those that are pages and those that are not."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from generator.cache import Cache
from generator.markup.syntax import folded
from generator.problems import Problem, Refusal, Where
from generator.reading.content import icloud
from generator.reading.content.addresses import is_index, stem
from generator.reading.content.exclusions import Exclusions
from generator.reading.content.files import NONE_UNSAVED, Unsaved, is_markdown, list_files, read_bytes
from generator.reading.content.folder_notes import folders_that_spell_a_hidden_name
from generator.reading.content.prose import prefetch_story
from generator.reading.content.settings import Settings
from generator.reading.content.sources import Policy, Source, hides_its_folder, read_source, section_of
from generator.reading.headers.names import Glossary
from generator.reading.secrets import naming
from generator.reading.secrets.flags import Hiding

IN_ICLOUD = Hiding("not being downloaded from iCloud", by_label=True)


class Survey:
    """Without `settings`, which could not be read, this only finds what else is wrong."""

    def __init__(
        self,
        root: Path,
        settings: Settings | None,
        glossary: Glossary,
        today: date,
        cache: Cache,
        unsaved: Unsaved = NONE_UNSAVED,
    ) -> None:
        self.root = root
        self.unsaved = unsaved
        self.cache = cache
        self.problems: list[Problem] = []
        self.exclusions = Exclusions(settings.exclude if settings else ())
        self.files = list_files(root, "content", self.problems, self.exclusions) if (root / "content").is_dir() else []
        self.files += sorted(unsaved.keys() - set(self.files))
        self.published = settings.publish if settings else ()
        unflagged = settings.unflagged if settings else "publish"
        self.policy = Policy(glossary.labels, today, glossary.date_order, unflagged == "hide")
        self.folders = self._hidden_folders()
        self.sources = _with_intros([source for file in self.files if (source := self._read(file))])
        self.problems += [problem for source in self.sources for problem in source.problems]
        self.problems += folders_that_spell_a_hidden_name(self.sources)
        opted_in = next((source for source in self.sources if source.opts_in), None)
        if opted_in and not unflagged:
            message = "this page opts in to being published, so those with no flag may be private"
            remedy = "Say which in campaign.yml: `unflagged: hide` or `unflagged: publish`."
            self.problems.append(Problem("error", Where(opted_in.file, opted_in.opts_in), message, remedy))

    def hidden_attachment(self, file: str) -> Hiding | None:
        if hiding := self._hidden_by_path(file):
            return hiding
        # It keeps its place, so that a link which meant it never finds another file of its name.
        return IN_ICLOUD if icloud.is_evicted(self.root / file) else None

    def _hidden_by_path(self, file: str) -> Hiding | None:
        return self.folders.holding(file) or naming.by_file_name(file, self.policy.labels)

    def _hidden_folders(self) -> naming.HiddenFolders:
        """An index that might hide its folder but can't be read hides it. One that is a page is an error instead."""
        hiding = set()
        unread = {}
        for file in filter(is_index, filter(is_markdown, self.files)):
            is_published = bool(section_of(file, self.published))
            try:
                data = read_bytes(self.root / file)
            except Refusal as refusal:
                if not is_published and posixpath.dirname(file) != "content":
                    unread[file] = refusal
                continue
            if self.cache.call(hides_its_folder, data, self.policy, is_published):
                hiding.add(posixpath.dirname(file))
        known = naming.HiddenFolders(self.policy.labels, self.published, set(hiding))
        for file, reason in unread.items():
            if not known.holding(file):
                hiding.add(posixpath.dirname(file))
                self._warn(file, reason, "its folder is kept hidden")
        return naming.HiddenFolders(self.policy.labels, self.published, hiding)

    def _warn(self, file: str, refusal: Refusal, outcome: str) -> None:
        message = f"{refusal.message}, so {outcome}"
        self.problems.append(Problem("warning", Where(file, 0), message, refusal.remedy, "unread file"))

    def _read(self, file: str) -> Source | None:
        folder = self.folders.holding(file)
        section = section_of(file, self.published) if is_markdown(file) else None
        if not section:
            if not folder:
                self._warn_of_misnamed_entry(file)
                self._refuse_evicted_folder(file)
            return None
        try:
            data = self.unsaved[file] if file in self.unsaved else read_bytes(self.root / file)
        except Refusal as refusal:
            return self._unread(file, section, refusal)
        source = self.cache.call(read_source, file, section, data, self.policy, folder)
        prefetch_story(source, self.cache)
        return source

    def _unread(self, file: str, section: str, refusal: Refusal) -> Source:
        """A page that can't be read is an error, unless it is in iCloud and its path alone hides it."""
        is_entry = section == "sessions"
        hiding = self.folders.holding(file) if is_entry else self._hidden_by_path(file)
        if not (hiding and icloud.is_evicted(self.root / file)):
            return Source(file, section, None, self.policy.labels, problems=(refusal.at(Where(file)),))
        if is_entry:
            self._warn(file, refusal, "its events are left out, even if it says `replay: yes`")
        return Source(file, section, None, self.policy.labels, hiding)

    def _refuse_evicted_folder(self, file: str) -> None:
        """A stub whose name has no suffix may stand for a whole folder of pages."""
        index = f"{file}/index.md"
        if Path(file).suffix or not section_of(index, self.published) or self.folders.holding(index):
            return
        if icloud.is_evicted(self.root / file):
            self.problems.append(icloud.not_downloaded().at(Where(file, 0)))

    def _warn_of_misnamed_entry(self, file: str) -> None:
        """Notepad saves x.md as x.md.txt, and then its rolls would never count."""
        if section_of(file, ()) == "sessions" and Path(file).suffix.lower() in ("", ".txt", ".yml", ".yaml", ".mdx"):
            with suppress(Refusal):
                if re.search(rb"(?im)^events:", read_bytes(self.root / file)):
                    message = "this file has events, but is not read as an entry"
                    remedy = "Give it a name that ends in .md."
                    self.problems.append(Problem("warning", Where(file, 0), message, remedy, "not Markdown"))


def _with_intros(sources: list[Source]) -> list[Source]:
    """An index.md introduces its folder, unless it is the folder's only page, as in a Hugo page bundle."""
    folders: set[str] = set()
    for source in (source for source in sources if not source.hidden and source.kind != "drawing"):
        parts = source.path.split("/")
        folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))

    def introduces(source: Source) -> bool:
        if not is_index(source.file) or any(map(source.header.get, ("events", "start", "safety"))):
            return False
        is_top = folded(source.path) == folded(source.section)
        return is_top or source.path in folders or stem(source.file).startswith("_")

    return [replace(source, intro=True) if introduces(source) else source for source in sources]
