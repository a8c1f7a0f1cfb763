functions:
  KilnLoad: { params: { hKiln: kiln, shelf: u32 }, stores_at: shelf }
  Stack: { params: { pWare: address }, stores: true }
  KilnRest: { params: { hKiln: kiln }, waits: blocking }
