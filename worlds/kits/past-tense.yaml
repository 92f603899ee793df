# For a story told in the past. `include: past tense` is the same as this line:
tense: past
