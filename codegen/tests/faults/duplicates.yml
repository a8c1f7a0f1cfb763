handles:
  kiln: Defined in the base too.
enums:
  heat:
    doc: How hot.
    values:
      LOW: { value: 1, doc: Warm. }
      HIGH: { value: 1, doc: Glowing. }
  result: { extend: true, values: { SUCCESS: Again. } }
groups:
  timed: { doc: How long., params: { seconds: u32 } }
functions:
  KilnFire: { doc: Heats., id: 7, params: { hKiln: kiln, seconds: u32 }, with: [timed] }
  KilnVent: { doc: Airs., id: 7, params: { hKiln: kiln }, with: [timed, timed] }
