macros:
  JOIN:
    doc: Joins two names.
    params: [a, b]
    cases: a ##b
enums:
  glaze:
    doc: Uses pigment #3.
    values:
      MATT: { value: 0 }
      GLOSS: { value: 1, doc: " " }
functions:
  KilnFire: { params: { hKiln: kiln } }
  KilnVent: { doc: Lets air in., deprecated: false, safety: true }
