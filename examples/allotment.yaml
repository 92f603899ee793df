title: The Allotment
start: Saturday 08:00

stats:
  beans: {start: 0, range: 0..99}
  coins: {start: 0, range: 0..999}
motives:
  tiredness: {start: 0.1, drift: 0.05}
  loneliness: {start: 0.4, drift: 0.08}

places:
  plot: {}
  shed: {}
  market: {open: 09:00..17:00}
paths:
  plot: {shed: 2 min, market: 20 min}

characters:
  Wren: {pronouns: she}
  Mr Pask: {pronouns: he, motives: {loneliness: 0.7}}
  Dilys: {pronouns: she, place: shed}

actions:
  pick beans:
    base: 0.45
    hours: 06:00..20:00
    goal:
      at: plot
      takes: 1 h
      text: [$name picks beans., "$name works down a row, and the slugs give way."]
      effects: [beans += 3, tiredness += 0.05]
  sell beans:
    means: beans >= 3
    base: beans / 15
    goal:
      at: market
      takes: 30 min
      text: $name sells $beans beans, one at a time.
      effects: [coins += 2 * beans, beans = 0]
  share a flask:
    roles: {neighbour: people here}
    motives: {loneliness: 1}
    goal:
      takes: 20 min
      joins: {neighbour: {base: 0.2, motives: {loneliness: 1}}}
      text: $name and $neighbour share a flask of tea, and disagree about manure.
      effects: [loneliness = 0, neighbour.loneliness = 0]
  doze:
    motives: {tiredness: 1}
    goal: {at: shed, takes: 3 h, text: $name dozes among the flowerpots., effects: tiredness = 0}
