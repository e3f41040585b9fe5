
# The DCs of recovery checks: easy, moderate, hard or a number.
minor_dc: moderate
major_dc: hard
