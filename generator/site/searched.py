"""Which pages search is given, and how little of each will do. A campaign's own templates may mark anything."""

from functools import partial

from generator.site.drawing import Parts
from generator.site.hrefs import ROOT
from generator.site.planned import PlannedPage
from generator.site.theme import Theme

# The built-in templates that give search nothing, those that do only with a folder's introduction,
# and those that have all they give in a block named `searched`.
UNSEARCHED = tuple(
    f"{name}.html" for name in ("404", "search", "front", "calendar", "ledger", "timeline", "history", "tags")
)
LISTINGS = ("journal.html", "listing.html")
PARTED = ("entry.html", "character.html", "page.html")


def searched_paths(theme: Theme, planned: list[PlannedPage]) -> list[str]:
    return [plan.path for plan in planned if theme.has_own_templates or _is_searched(plan)]


def searched_parts(theme: Theme, planned: list[PlannedPage]) -> Parts:
    if theme.has_own_templates:
        return {}
    return {plan.path: partial(_searched_part, theme, plan) for plan in planned if plan.template in PARTED}


def _is_searched(plan: PlannedPage) -> bool:
    if plan.template in LISTINGS:
        return bool(plan.context["page"])
    return plan.template not in UNSEARCHED


def _searched_part(theme: Theme, plan: PlannedPage) -> bytes:
    part = theme.render_block(plan.template, "searched", title=plan.title, address=plan.address, **plan.context)
    html = theme.render("searched.html", part=part, tags=plan.context["tags"])
    return html.replace(ROOT, "../" * plan.address.count("/")).encode()
