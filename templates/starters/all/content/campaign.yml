title: <<TITLE>>
rules: <<RULES>>

# Decides what "today" is, wherever the site is built.
timezone: <<TIMEZONE>>

# The front page says who can play on this day. A date in next_session overrides it until that has passed.
game_day: Sunday
# game_time: "19:30"
# next_session: 2030-01-20

# A break stops the clock for wounds, training, wages and supplies.
# breaks:
#   - {from: 2029-12-21, to: 2030-01-10, why: The holidays}

# description: One line about the campaign, for link previews

# The site's public address. The journal feed and the sitemap need it.
# url: https://example.org/campaign/

# Keeps this campaign's feeds apart from every other's. Leave it as it is.
feed_id: <<FEED_ID>>

# These are the rules as they are at first. To change one in mid-campaign, use `bloodied log amend` instead.
# dmg2, essentials, or your own rows: {1: [5, 10, 15], 4: [7, 12, 17]}
dc_table: dmg2

# Aid Another: phb (DC 10), or errata (DC 10 + half the helper's level, and a failure gives -1).
aid: phb

# Show each patient's chances on the site.
odds: yes

# More folders of content/ for the players. All others stay private.
# publish: [Lore, Handouts]
