title: The High Pass
description: Three couriers, one letter and a mountain.
rules: wound-track
game_day: Friday
as_of: 2026-03-16
