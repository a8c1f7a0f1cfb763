functions:
  KilnVent: { with: [one
  KilnShut: {}
