doc: Pots: things of clay.
