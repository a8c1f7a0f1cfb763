doc: Pots.
handles:
  pot: Holds a plant.
