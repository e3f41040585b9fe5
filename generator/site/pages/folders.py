"""The folders that have a page, and the way up through them."""

from dataclasses import dataclass, field
from functools import cached_property

from generator.language.catalogue import phrase
from generator.language.locale import Locale
from generator.markup.syntax import folded, printable
from generator.reading.content.addresses import address_of, natural, stem
from generator.reading.content.page import Entry, Page
from generator.site.pages.plans import NavLink

SECTIONS = {
    "sessions": phrase("Journal"),
    "characters": phrase("Characters"),
    "places": phrase("Places"),
    "injuries": phrase("Injuries"),
    "notes": phrase("Notes"),
}


@dataclass(eq=False)
class Folder:
    name: str
    title: str
    address: str
    parent: "Folder | None"
    intro: Page | None = None
    note: Page | None = None  # The page named as the folder, if the folder has its title from that.
    pages: list[Page] = field(default_factory=list)
    children: list["Folder"] = field(default_factory=list)

    @cached_property
    def namesakes(self) -> dict[str, Page]:
        """Its public pages by their files' names, once all of them have been added."""
        return {folded(stem(page.file)): page for page in self.pages if not page.secret}

    @property
    def size(self) -> int:
        return len(self.pages) + sum(child.size for child in self.children)

    @property
    def trail(self) -> list[NavLink]:
        return [*(self.parent.trail if self.parent else ()), NavLink(self.title, self.address)]

    def is_called(self, name: str) -> bool:
        # A section's English title names it in any language.
        english = SECTIONS.get(self.name, "") if not self.parent else ""
        if folded(name) in (folded(self.name), folded(english or self.name)):
            return True
        return not self.note and folded(name) == folded(self.title)

    def take_title_from_its_note(self) -> None:
        """Obsidian's users keep a folder's note in it or beside it, under its name. An index.md outweighs that."""
        if self.intro or (not self.parent and self.name in SECTIONS):
            return
        note = self.namesakes.get(folded(self.name))
        if not note and self.parent:
            note = self.parent.namesakes.get(folded(self.name))
        if note:
            self.note = note
            self.title = note.title

    def below(self) -> list["Folder"]:
        return [folder for child in self.children for folder in (child, *child.below())]


class Folders:
    def __init__(self, pages: list[Page], locale: Locale) -> None:
        self._locale = locale
        self.by_address: dict[str, Folder] = {}
        self.sections: dict[str, Folder] = {}
        self._found: dict[tuple[str, str], Folder] = {}
        self._taken = {page.address for page in pages if page.kind != "intro"}
        for page in pages:
            folder = self.of(page)
            if page.kind == "intro":
                folder.intro = page
                if folder.parent or folded(page.title) != folded(page.section):
                    folder.title = page.title
            elif not (isinstance(page, Entry) and page.is_blank_form):
                folder.pages.append(page)
        for folder in self.by_address.values():
            folder.children.sort(key=lambda child: natural(child.name))
            folder.take_title_from_its_note()

    def of(self, page: Page) -> Folder:
        if (page.section, page.folder) not in self._found:
            self._found[page.section, page.folder] = self._add(page.section, page.folder)
        return self._found[page.section, page.folder]

    def _add(self, section: str, path: str) -> Folder:
        address = address_of(section)
        name = section.rpartition("/")[2]
        title = self._locale.say(SECTIONS[section]) if section in SECTIONS else name
        folder = self.by_address.setdefault(address, Folder(name, title, address, None))
        self.sections[section] = folder
        for name in map(printable, path.split("/")[section.count("/") + 1 :]):
            address += address_of(name)
            if address not in self.by_address:
                # A note that is named as its folder has had that address since before folders had pages.
                own = f"{address}all.html" if address in self._taken else address
                self.by_address[address] = Folder(name, name, own, folder)
                folder.children.append(self.by_address[address])
            folder = self.by_address[address]
        return folder

    def named(self, name: str) -> Folder | None:
        """By its path, or else by its name or title. A title that it has from a note names that note."""
        path = name.replace("\\", "/").strip("/").removeprefix("content/")
        alike = (it for it in self.by_address.values() if it.is_called(path))
        return self.by_address.get(address_of(path)) or next(alike, None)
