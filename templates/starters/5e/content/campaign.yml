
# Whoever drops to 0 hit points and lives rolls on this table, in content/injuries/. Write none for no roll.
fall_table: Lasting Harm
