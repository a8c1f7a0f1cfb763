doc: "C:\pots"
