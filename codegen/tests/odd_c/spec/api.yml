format: 1
name: Odd C
doc: What C can declare, and C++ has no plain name or no assignment for.
prefix: odd
version: "1.0"
library: libodd.so
conventions: { function: "{prefix}_{name:snake}", type: "{prefix}_{name}" }
