handles:
  jug: Holds water.
