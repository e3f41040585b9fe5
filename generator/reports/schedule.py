"""When the table plays: its game days, their time, and its breaks."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import count

from generator.reading.campaign import Campaign
from generator.reading.content.settings import Settings
from generator.rules.engine.clock import WEEK, Break, Clock
from generator.telling.wording import sentences

REPLACES_WITHIN = 3  # A game moved forward by up to so many days takes the regular one's place.


class GameDays:
    """Which days are for playing, by the settings alone."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.settings = settings
        self.clock = clock

    def is_regular(self, day: date) -> bool:
        settings = self.settings
        if day.weekday() != settings.game_day or self.clock.break_on(day):
            return False
        if settings.next_session and 0 < (day - settings.next_session).days <= REPLACES_WITHIN:
            return False
        return not settings.game_from or (day - settings.game_from).days % (WEEK * settings.game_every) == 0

    def is_game_day(self, day: date) -> bool:
        """With no regular day, any outside a break might be."""
        if day == self.settings.next_session:
            return True
        return not self.clock.break_on(day) if self.settings.game_day is None else self.is_regular(day)


class Schedule(GameDays):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.settings, campaign.log.clock)
        self.today = campaign.today
        self.locale = campaign.locale
        played = any(entry.day == self.today and entry.played and not entry.secret for entry in campaign.entries)
        self.first_day = self.today + timedelta(1) if played else self.today
        self.next_game = next(self.game_days(), None)
        self.present_break = self.clock.break_on(self.today)
        self.next_break = next((pause for pause in self.clock.breaks if pause.to >= self.today), None)

    def game_days(self) -> Iterator[date]:
        """The game days still to come. Today is one until its entry is written."""
        day = self.first_day
        moved = self.settings.next_session
        if moved and moved >= day:
            yield moved
            day = moved + timedelta(1)
        if self.settings.game_day is None:
            return
        day += timedelta((self.settings.game_day - day.weekday()) % WEEK)
        for regular in (day + timedelta(weeks=n) for n in count()):
            if (pause := self.clock.break_on(regular)) and not pause.has_end:
                return
            if self.is_regular(regular):
                yield regular

    def time_on(self, day: date) -> time | None:
        settings = self.settings
        if day == settings.next_session and settings.next_session_time:
            return settings.next_session_time
        return settings.game_time

    def with_time(self, day: date, words: str) -> str:
        """Words for a game day, and then its time if it has one."""
        hour = self.time_on(day)
        return self.locale.say("%(day)s at %(time)s", day=words, time=hour.strftime("%H:%M")) if hour else words

    def time_text(self, day: date) -> str:
        """Such as " at 19:30", for a campaign's own templates."""
        return self.with_time(day, "")

    def resumes(self, pause: Break) -> date | None:
        """The first game after a break that is not yet over, if its day is known."""
        return next((day for day in self.game_days() if day > pause.to), None)

    def break_text(self, pause: Break) -> str:
        say = self.locale.say
        first = self.locale.near_date(pause.from_, self.today)
        if pause.has_end:
            text = say(
                "A break from %(first)s to %(last)s", first=first, last=self.locale.near_date(pause.to, self.today)
            )
        else:
            text = say("A break from %(first)s until further notice", first=first)
        return f"{text} ({pause.why})" if pause.why else text

    def announcement(self, pause: Break) -> str:
        say = self.locale.say
        said = [f"{self.break_text(pause)}."]
        moved = self.settings.next_session
        inside = moved if moved and max(pause.from_, self.first_day) <= moved <= pause.to else None
        if inside:
            # Translators: Here and in the next two, the day is such as "Sunday 8 November at 19:30".
            said.append(say("There is one game in it, on %(day)s.", day=self.game_text(inside)))
        if pause.to >= self.today and (day := self.resumes(pause)):
            if inside:
                said.append(say("Regular play resumes on %(day)s.", day=self.game_text(day)))
            else:
                said.append(say("Play resumes on %(day)s.", day=self.game_text(day)))
        return " ".join(said)

    def game_text(self, day: date) -> str:
        return self.with_time(day, self.locale.with_weekday(day, self.locale.near_date(day, self.today)))

    @property
    def notice(self) -> str:
        """The announcement of the break that is on, or else the next."""
        if not self.next_break:
            return ""
        stopped = self.locale.say("The clock stands still meanwhile.") if self.present_break else ""
        return sentences(self.announcement(self.next_break), stopped)
