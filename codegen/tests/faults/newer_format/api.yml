format: 2
plugins: [glaze]
