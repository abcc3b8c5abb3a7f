"""Playing well: the solved magic apple, the expert, and a game split into luck and skill."""
