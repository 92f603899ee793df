"""What the desk knows, with nothing drawn: takes being lived, a cursor, and what to ask of them."""
