aliases:
  oven: { type: kіln }
