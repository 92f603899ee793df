# Plans, beliefs, sight, secrets and luck, for the tests of saves. The sample save is of this world.
facts: {thief: nobody, chest open: no}
stats: {gold: 10}
motives: {boredom: {drift: 0.2}}
places: [farm, lane, market]
paths:
  lane: {farm: 5 min, market: 10 min}
things: {the key: {place: market}, the lamp: {holder: Ben}}
secrets: {debt: {known by: Ben}}
beliefs:
  thief: {forgotten after: 5 h}
  the lamp: {}
  people: {}
characters: {Ann: {place: market}, Ben: {}, Cy: {}}
actions:
  sell: {who: Ann, base: 0.3, goal: {at: market, takes: 70 min, effects: gold += 5}}
  rob:
    who: Cy
    base: 1
    goal: {achieve: chest open, effects: thief = me}
  fetch:
    step: only
    means: the key.holder is nobody
    goal: {at: the key.place, takes: 50 min, effects: the key.holder = me}
  unlock:
    step: only
    means: the key.holder is me
    goal: {at: farm, takes: 20 min, unseen: yes, effects: chest open = yes}
  slander:
    who: Cy
    base: 2
    means: [times(slander) < 1, Ann in people here]
    goal: {takes: 1 min, effects: tell Ann that thief = Ben}
  gossip:
    roles: {friend: people here, matter: news}
    means: not told(friend, matter)
    motives: {boredom: 1}
    goal:
      takes: 7 min
      joins: {friend: {base: 0.5}}
      effects: [tell friend about matter, boredom -= 0.2]
  mope:
    roles: {spot: places}
    base: if spot is place then 0 else 0.1 + 0.01 * saw(Cy, fetch)
    goal:
      at: spot
      takes: random(20, 40)
      text: [$name mopes., $name sighs., $name kicks a stone.]
