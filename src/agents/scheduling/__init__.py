"""The cast over time.

`scheduler` has the one loop, and `phases` the first half of each instant. `activities` starts
things and `endings` ends them; `senses` reports who could see that, and `journal` logs it.
"""
