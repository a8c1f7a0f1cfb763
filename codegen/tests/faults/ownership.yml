handles:
  pot: { doc: A thing of clay., keeps: [kiln, wheel] }
  wheel: Turns pots.
structs:
  shelf: { doc: Holds a pot., fields: { hPot: { type: pot, owns: retain } } }
functions:
  PotThrow: { doc: Makes a pot., params: { hWheel: wheel, phPot: { type: pot, dir: out, owns: new } } }
  PotCopy: { doc: Nobody owns the copy., params: { hPot: pot, phCopy: { type: pot, dir: out } } }
  PotGetKiln: { doc: As meant., params: { hPot: pot, phKiln: { type: kiln, dir: out, owns: borrowed } } }
  PotRetain: { doc: Counts nothing., params: { hPot: pot } }
  PotRelease: { doc: Frees nothing., params: { hPot: pot } }
  KilnMap: { doc: Gives memory., params: { ppMem: { type: address, dir: out, owns: permanent } } }
  KilnRetain: { doc: Copied from a release., params: { hKiln: { type: kiln, owns: release } } }
