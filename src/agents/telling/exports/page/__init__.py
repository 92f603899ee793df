"""The parts of the HTML page: what each holds and where it is drawn, with templates and styles."""
