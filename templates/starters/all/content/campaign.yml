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

# Show each patient's chances on the site.
odds: yes

# More folders of content/ for the players. All others stay private.
# publish: [Lore, Handouts]

# These are the rules as they are at first. To change one in mid-campaign, log an `amend` instead.
