name: Kiln
