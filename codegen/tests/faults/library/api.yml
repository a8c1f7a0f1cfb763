format: 1
prefix: kn
version: "1.0"
library: lib kiln.so
conventions: { function: "{prefix}{nmae}", type: "{prefix}_t", handle: "{name:title}", constant: "{enum}_{name}", variable: "{name" }
results: { enum: code, success: OK }
