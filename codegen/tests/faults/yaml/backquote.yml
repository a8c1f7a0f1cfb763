doc: `pot` starts with a backquote.
