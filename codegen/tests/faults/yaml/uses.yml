# `pot` is in a file that cannot be read, and is not reported. `vase` is nowhere.
aliases:
  old_pot: { type: pot, doc: A pot. }
  old_vase: { type: vase, doc: A vase. }
