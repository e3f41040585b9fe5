"""The ids and times that both feeds use."""

from datetime import UTC, date, datetime, time
from uuid import NAMESPACE_URL, UUID, uuid5

from generator.reading.campaign import Campaign


def feed_id(campaign: Campaign, *parts: object) -> UUID:
    """Neither a title nor the site's address goes into it, so that readers see nothing twice when those change."""
    return uuid5(NAMESPACE_URL, "\n".join(map(str, ("bloodied", campaign.settings.feed_id, *parts))))


def noon(day: date) -> datetime:
    """The same date in nearly every time zone."""
    return datetime.combine(day, time(12), UTC)
