handles:
  vase: "Holds a flower.
  bowl: Holds soup.
  cup: "Holds tea."
