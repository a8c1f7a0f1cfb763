handles:
	pot: Indented by a tab.
