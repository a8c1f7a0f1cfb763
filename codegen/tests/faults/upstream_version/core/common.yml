type: function
desc: Came in no version.
name: Vent
version: "one"
