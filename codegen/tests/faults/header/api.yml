format: 1
prefix: Kn
version: "1"
classes: [Kiln, Kiln]
private_range: { first: 9, last: 1 }
results: { enum: kiln }
