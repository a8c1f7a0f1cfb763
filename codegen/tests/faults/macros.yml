macros:
  TWICE: { params: [x, x], cases: x }
  OPEN: { cases: '"never closed' }
  COMMENT: { cases: a /* b }
  JOINED: { cases: 'a \' }
  PASTE: { cases: "## a" }
  QUOTE: { params: [x], cases: "#y" }
  WHEN: { cases: [{ if: A &&, body: a }, b] }
