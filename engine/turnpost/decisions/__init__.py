"""Running the rules, checking a record against them, and what is allowed when."""
