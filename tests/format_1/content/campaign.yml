title: The First Format
rules: mortal-wounds
fighting_while_wounded: yes
aid: errata
game_day: Sunday
url: https://dm.example/fen
feed_id: 5f1c
publish: [Lore]
as_of: 2026-10-26
