title: The Barrow Diggers
description: Five went in with shovels.
rules: old-school
fall_table: The Butcher's Bill
coins: {crown: 240, shilling: 12, penny: 1}
skill_names: {endurance: Hardiness, heal: Leechcraft}
game_day: Tuesday
as_of: 2026-06-10
