handels:
  pot:
    keeps
      - kiln
  lid: { doc: Covers a pot, and keeps the heat in. }
  lid: Again.
constants:
  MOST: { value: 1.5, doc: A fraction. }
  MODE: { value: 0644, doc: Octal in older YAML. }
aliases:
  - grams: u32
unions: none
functions:
  KilnFire:
    doc: [Fires]
    since: 1.10
    colour: red
    params:
      hKiln: { tpye: kiln }
      pHeat: { type: u32, dir: ouy, optional: maybe }
      pTime: { type: u32, dir out }
    rules:
      INVALID_SIZE
        - pHeat == null
        - pTime == 0
  [KilnVent]: {}
