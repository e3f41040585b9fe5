
# Every blow that leaves someone at 0 hit points or less calls for a roll on this table, in content/injuries/.
fall_table: The Butcher's Bill

# The least experience for each level, if you want to be told when one is due.
# xp_table: [0, 2000, 4000, 8000, 16000]
