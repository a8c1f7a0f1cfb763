doc: A bell  rings.
