handles:
    lid: Deeper.
  jar: Shallower.
