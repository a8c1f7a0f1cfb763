format: 1
name: Pottery
doc: A library that has each form that a binding must find for a foreign API.
prefix: pot
version: "1.0"
library: libpottery.so
results:
  enum: status
  success: OK
  internal: BROKEN
