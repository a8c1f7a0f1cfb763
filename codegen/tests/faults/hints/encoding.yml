doc: A real ï¿½ here.
handles: { urn: Töpfe }
