doc: Pots.
