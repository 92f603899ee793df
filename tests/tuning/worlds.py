#: Ann sings only if 0.5 × its weight is more than the base of `sit`.
SONG = """\
facts: {sang: no, paid: no, flown: no}
motives:
  joy: {start: 0.5, range: 0..1}
characters: [Ann]
actions:
  sit: {base: 0.8, goal: {takes: 6 h}}
  sing: {motives: {joy: 1}, goal: {takes: 6 h, effects: sang = yes}}
stories:
  encore: {beats: [sing, sing]}
"""

#: The door needs the key, and neither is worth Ann's while. Only a base can change either.
VAULT = """\
facts: {has key: no, opened: no}
characters: [Ann]
actions:
  sit: {base: 1 / (1 + 0 * hour), goal: {takes: 6 h}}
  fetch: {means: not has key, base: 0.2, goal: {effects: has key = yes}}
  unlock: {means: has key, base: 0.1, goal: {effects: opened = yes}}
"""

#: Nerve is drawn once, evenly from 0 to 1. She leaps in the share 1 − 0.6 ÷ weight of seeds.
LEAP = """\
facts: {leapt: no}
motives: {nerve: {range: 0..1}}
characters: [Ann]
events:
  dawn: {at: day 1 06:00, effects: "Ann.nerve = random(0, 1)"}
actions:
  wait: {base: 0.6, goal: {takes: 24 h}}
  leap: {motives: {nerve: 1}, goal: {takes: 24 h, costs: leapt = yes}}
"""
