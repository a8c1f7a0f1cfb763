functions:
  KilnFire: { rules: { UNKNOWN: [!hot, cold] } }
