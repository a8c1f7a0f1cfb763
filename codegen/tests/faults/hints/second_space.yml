doc: Note: pots.
handles:
  pot: Holds a plant.
  lid: Covers a pot.
