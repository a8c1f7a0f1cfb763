doc: The first.
---
doc: The second.
