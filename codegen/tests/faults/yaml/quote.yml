doc: "Never closed.
