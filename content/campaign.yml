title: The Lantern Company
description: Somebody is putting out the lights on the fen road, and the eel-wives are paying to have it stopped.
rules: mortal-wounds
timezone: Europe/London
game_day: Sunday
game_time: "19:30"
breaks:
  - {from: 2026-11-02, to: 2026-11-15, why: The DM is moving house}

show: [ancestry, home]
menu: [The Fen Road]
calendar:
  months: {Thaw: 30, Seedtime: 30, Mayfly: 30, Highsun: 30, Harvestmoon: 30, Leaffall: 30, Eeltide: 30, Frost: 30}
  era: of the Causeway

# A demo stands still. Take this out, and the clock runs.
as_of: 2026-10-12
