title: The Lantern Company
description: Somebody is putting out the lights on the fen road, and the eel-wives are paying to have it stopped.
rules: mortal-wounds
fighting_while_wounded: yes
timezone: Europe/London
game_day: Sunday

# A demo stands still. Take this out, and the clock runs.
as_of: 2026-10-12
