
# Lets the lightly wounded adventure, with hit points capped at their bloodied value.
fighting_while_wounded: no
