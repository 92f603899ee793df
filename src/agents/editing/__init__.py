"""Changes a writer's files on their behalf, and only the lines concerned.

An edit goes from a form's fields (`entries`), to values at paths (`manuscript`), to splices of the
text (`splicing`), to bytes (`saved_text`). Each step is checked by reading the result back.
"""
