"""Who is aware of what, and what they believe.

`awareness` says who can see whom, and `perception` follows it as a story runs.
`beliefs` reads and revises the one store, which also holds secrets. `sight` and `testimony` are the
two ways in which a belief changes.
"""
