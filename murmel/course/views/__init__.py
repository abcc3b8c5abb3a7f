"""Each lesson's own views. A module's VIEWS maps a name to a function of `files`."""
