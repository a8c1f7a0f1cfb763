format: 1
name: Glaze Shop
doc: Lists shelves, and the jars on them.
prefix: gl
version: "2.3"
library: libglaze.so.1
results: { enum: result, success: SUCCESS }
