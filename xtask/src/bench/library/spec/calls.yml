doc: Its functions.
handles:
  thing: Is never looked at.
functions:
  One:
    doc: Takes one scalar.
    params: { thing: thing }
    returns: int
  Six:
    doc: Takes six.
    params: { thing: thing, a: int, b: u64, c: usize, d: f64, e: bool }
    returns: int
  Text:
    doc: Takes a string.
    params: { thing: thing, text: string }
    returns: int
