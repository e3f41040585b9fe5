"""All that following some links has reached. A page's own is kept, so that a save follows only that page's again."""

from dataclasses import dataclass, field

from generator.markup.syntax import folded
from generator.output import Content
from generator.problems import Problem
from generator.reading.content.page import Page
from generator.words import counted


@dataclass
class LinkResults:
    links: dict[tuple[Page, Page], None] = field(default_factory=dict)  # To and from, in order.
    attachments: dict[str, str] = field(default_factory=dict)  # From address to file.
    files: dict[str, Content] = field(default_factory=dict)  # What is published of each, by address.
    secret_layers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By file, the labels of those removed.
    stand_ins: dict[str, str] = field(default_factory=dict)  # For links' texts that hold a hidden name.
    cached: set[str] = field(default_factory=set)
    warnings: dict[object, Problem] = field(default_factory=dict)
    unpublished: set[tuple[str, str]] = field(default_factory=set)
    pages: set[Page] = field(default_factory=set)  # A page's body must be made again once any of these is replaced.
    paths: list[str] = field(default_factory=list)  # As its links spell them.
    cut_embeds: int = 0

    def outlasts(self, replaced: set[Page], new_titles: list[str]) -> bool:
        """Whether its links lead where they did. Under a new title, a page may take any link that spells it."""
        if not replaced.isdisjoint(self.pages):
            return False
        return not any(title in folded("\n".join(self.paths)) for title in new_titles)

    def add(self, other: "LinkResults") -> None:
        self.links |= other.links
        self.attachments |= other.attachments
        self.files |= other.files
        self.secret_layers |= other.secret_layers
        self.stand_ins |= other.stand_ins
        self.cached |= other.cached
        self.unpublished |= other.unpublished
        self.cut_embeds += other.cut_embeds
        for key, warning in other.warnings.items():
            self.warnings.setdefault(key, warning)

    def remarks(self, undrawn: int) -> list[str]:
        """For the build's summary. `undrawn` is the number of queries, diagrams and frames in the texts."""
        remarks = []
        if self.unpublished:
            remarks.append(
                f"Made plain text of {counted(len(self.unpublished), 'link')} to files that aren't published."
            )
        if undrawn:
            blocks = counted(undrawn, "query, diagram or frame", "queries, diagrams or frames")
            remarks.append(f"Folded away or linked {blocks}.")
        if self.cut_embeds:
            remarks.append(f"Made links of {counted(self.cut_embeds, 'embed')}, past the limit for a page.")
        if self.secret_layers:
            pictures = counted(len(self.secret_layers), "picture")
            remarks.append(f"Hid layers of {pictures}, because of their labels. `bloodied check --secrets` lists them.")
        return remarks
