handles:
  plate:
    colour:
