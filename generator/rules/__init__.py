"""The rules core: a log and a date in, a chronicle out. No files, clock or dice, and only the standard library."""
