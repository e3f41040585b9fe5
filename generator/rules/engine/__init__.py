"""What every feature stands on: the log, the clock, the rules in force, the state of the game and its facts."""
