title: The Salt Road
description: Four hundred miles, and nobody arrives with everything they left with.
rules: 5e
fall_table: Lasting Injuries
game_day: Thursday
game_time: "19:00"
game_every: 2 weeks
game_from: 2026-02-05
breaks:
  - {from: 2026-02-23, to: 2026-03-08, why: Exams}
as_of: 2026-03-20
