"""The world's date in words, for today, an entry or a day to come."""

from datetime import date

from generator.reading.campaign import Campaign
from generator.reading.content.page import Entry
from generator.rules.engine.world import WorldDate


class WorldDates:
    def __init__(self, campaign: Campaign) -> None:
        self.world = campaign.world
        self.today = self.in_full(self.world.on(campaign.today)) if self.world else ""

    def in_full(self, when: WorldDate | None) -> str:
        if not (when and self.world):
            return ""
        weekday, text = self.world.calendar.weekday(when), f"{when} {self.world.calendar.era}".strip()
        return f"{weekday}, {text}" if weekday else text

    def _by_the_clock(self, day: date | None) -> WorldDate | None:
        return self.world.on(day) if day and self.world and self.world.real_time else None

    def on(self, day: date | None) -> str:
        """Without the year. Empty unless the world keeps real time."""
        when = self._by_the_clock(day)
        return f"{when.day} {when.month}" if when else ""

    def of(self, entry: Entry) -> str:
        return self.in_full(entry.world_day) or entry.world_date or self.in_full(self._by_the_clock(entry.day))
