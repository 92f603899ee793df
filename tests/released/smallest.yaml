# Whenever Biscuit is free, she does whichever possible action scores highest.
title: A Cat's Day
motives:
  hunger: {start: 0.4, range: 0..1, drift: 0.06}    # rises by 0.06 an hour
characters:
  Biscuit: {pronouns: she}
actions:
  eat:
    means: hour >= 7                                # can she? Not until someone is up.
    motives: {hunger: 1}                            # would she? It scores hunger × 1.
    goal: {takes: 10 min, effects: hunger = 0, text: $name eats as if never fed before.}
  nap:
    base: 0.5                                       # wins until hunger reaches 0.5
    goal: {takes: 2 h, text: [$name naps on the stairs., $name naps on the clean washing.]}
