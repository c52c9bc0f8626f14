"""How a trace and its recipe are kept in a file."""
