doc: A key on the next line lacks its colon.
handles
enums:
