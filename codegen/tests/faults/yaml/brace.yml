aliases: { grams: { type: u32, doc: sizes[0] } }
