
# dmg2, essentials, or your own rows: {1: [5, 10, 15], 4: [7, 12, 17]}
dc_table: dmg2

# Aid Another: phb (DC 10), or errata (DC 10 + half the helper's level, and a failure gives -1).
aid: phb
