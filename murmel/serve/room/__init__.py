"""One computer serves the kit to a class, and keeps what the class does in one file."""
