title: The Pit Fighters
description: Ten bouts buy your freedom.
rules: minor-major
game_day: Saturday
as_of: 2026-05-11
