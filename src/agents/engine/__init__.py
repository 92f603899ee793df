"""The two ways of running a world's language on a state: the interpreter, and the compiler."""
