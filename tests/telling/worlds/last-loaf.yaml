title: The Last Loaf
include: past tense
facts: {loaves: 1, full: no}
places: [home, bakery, mill]
paths: {home: {bakery: 10 min, mill: 1 h}}
characters:
  Ann: {pronouns: I}
  Ben: {pronouns: he}
  the miller: {place: mill}
actions:
  buy bread:
    who: [Ann, Ben]
    means: loaves > 0
    base: 3
    goal:
      at: bakery
      costs: loaves -= 1
      text: $They ${was|were} first, and bought ${plural(loaves, "loaf")}.
  share:
    who: Ben
    roles: {friend: people here}
    means: times(refused share) == 0
    base: 2
    goal: {joins: {friend: {means: loaves > 0}}}
  complain:
    who: Ben
    means: times(complain) == 0
    base: 1
    goal: {at: mill, effects: interrupt the miller}
  fill the hopper: {who: the miller, means: not full, goal: {takes: 50 min, effects: full = yes}}
  grind: {who: the miller, means: full, goal: {takes: 50 min, effects: full = no}}
  doze: {who: Ann, means: times(doze) == 0, goal: {at: home, takes: 2 h}}
