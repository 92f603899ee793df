# Ann gives up at 06:00, so she does not try again until 12:00, though it could be done from 10:00.
facts: {a: 0, b: 0, c: 0}
motives: {hope: {start: -3, drift: 1}}
characters: [Ann]
actions:
  succeed: {base: 1, goal: {achieve: [a >= 1, a + b + c < hope], within: 30 days}}
  raise a: {step: only, hours: 00:00..23:00, goal: {takes: 1, effects: a += 1}}
  raise b: {step: only, hours: 00:00..23:00, goal: {takes: 1, effects: b += 1}}
  raise c: {step: only, hours: 00:00..23:00, goal: {takes: 1, effects: c += 1}}
