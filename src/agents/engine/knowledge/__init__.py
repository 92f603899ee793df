"""Who is aware of what, and how they come to believe it.

`awareness` says who can see whom, and `perception` follows it as a story runs. `sight` and
`testimony` are the two ways in which a belief changes.
"""
