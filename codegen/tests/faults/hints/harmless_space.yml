doc: "Note: pots."
# See: this.
handles:
  pot: [Holds a plant.
