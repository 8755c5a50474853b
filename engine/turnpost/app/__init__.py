"""One method for each thing that a GM does. The commands and `turnpost.open_zine` both use it.

A method imports what only it needs, so that the everyday commands start quickly.
"""
