handles:
  dish:
    doc: Holds a
      whole meal.
    keeps
      - kiln
