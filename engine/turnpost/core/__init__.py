"""What a game is written against. Pure: no files, no clock, no keys."""
