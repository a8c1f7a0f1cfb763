format: 1
name: the idle library
doc: A library that does nothing, so that only the way to it takes time.
prefix: idle
version: "1.0"
library: libidle.so
