"""From a campaign to its briefing. Commands that draw no page need nothing more."""

from generator.problems import Problem, Stopped, Where
from generator.reading.campaign import Campaign
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.briefing import Briefing
from generator.reports.results import AMEND, earlier_results, edited_rules
from generator.rules.chronicle import Chronicle
from generator.rules.replay import replay


def chronicle_of(campaign: Campaign) -> Chronicle:
    try:
        return replay(campaign.log, campaign.today)
    except Stopped as stopped:
        problems = [*campaign.warnings, *stopped.problems]
        if edited := edited_rules(campaign, earlier_results(campaign.root / "site")):
            problems.append(Problem("warning", Where(SETTINGS_FILE, 0), edited, AMEND))
        raise Stopped(*problems) from None


def brief(campaign: Campaign) -> Briefing:
    return Briefing(campaign, chronicle_of(campaign))
