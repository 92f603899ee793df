start: Sunday 22:15
facts:
  gold: 2
  alarm: false
  weather:
    one of:
    - fair
    - light rain
stats:
  stamina:
    start: 1
    range: 0..1
    drift: -0.04
  crush: nobody
motives:
  hunger:
    range: 0..1
    drift: 0.2
  sore pride:
    range: 0..1
    drift: if place is hall then 0.2 else -0.05
  ennui:
    range: 0..1
    drift: 0.1
relations:
  grudge:
    range: -1..1
places:
  hall:
    facts:
      bread: 2
    open: []
  old mill:
    facts:
      bread: 2
    open:
    - 16:00..06:30
  café:
    facts:
      bread: 2
    open:
    - Sunday..Tuesday 13:00..02:30
  cellar:
    facts:
      bread: 2
    open:
    - Sunday..Tuesday 01:00..18:30
    private: true
characters:
  Ada:
    place: hall
    tags: goblin
    motives:
      hunger: 0.58
      sore pride: 0.4
      ennui: 0.98
    personality:
      eat: 0.5
    choice:
      pick: weighted
      ties: random
      rethink: never
      inertia: 0
      commitment: 0.5
  Old Tom:
    place: hall
    tags: goblin
    motives:
      hunger: 0.58
      sore pride: 0.64
      ennui: 0.37
    personality:
      sing and dance: 0
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Zoë:
    place: old mill
    tags: human
    motives:
      hunger: 0.36
      sore pride: 0.25
      ennui: 0.18
    personality:
      haggle: 0
    choice:
      pick: weighted
      ties: random
      rethink: 5 min
      inertia: 0.2
      commitment: 0.5
  D'Arcy:
    place: hall
    tags: goblin
    motives:
      hunger: 0.51
      sore pride: 0.16
      ennui: 0.34
    personality:
      snoop: 1 + ennui
    choice:
      pick: best
      ties: first
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Pim:
    place: old mill
    tags: human
    motives:
      hunger: 0.58
      sore pride: 0.46
      ennui: 0.84
    personality:
      doze: 1 + ennui
    choice:
      pick: best
      ties: first
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
actions:
  eat:
    roles:
      prop: things here
    means:
    - (D'Arcy is goblin and 0.1 < clamp(gold, -5, 5) / 5 <= 0.9)
    base: 0
    motives:
      ennui: 0.37
    tags: work
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs: []
      effects:
      - ennui -= 0.4
      - gold += 0.54
      - Old Tom.ennui = clamp(gold, -5, 5) / 5
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: hunger > 0.8
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  sing and dance:
    roles:
      friend: people here
    means:
    - ((crush is nobody or crush.ennui > 0.2) or 0.1 < hunger <= 0.9)
    base: 0
    motives:
      hunger: round(count(p in people here where p.hunger > 0.93) / 3 * 4) / 4
      sore pride:
        weight: 0.11
        curve: sigmoid(5, 0.4)
    tags: work
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs:
      - move friend to old mill
      effects:
      - ennui -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: hall
      stop when: time in 22:00..16:30
      interrupted:
        effects:
        - crush = friend
      committed: false
      joins:
        friend:
          motives:
            ennui: 1.32
            sore pride: 1.6
          means:
          - weather is light rain
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 0
  brood:
    roles:
      haunt: places
    means:
    - not (weekday not in (Tuesday, Friday))
    base: 0
    motives:
      sore pride: 0.56
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs:
      - Pim leaves
      effects:
      - hunger -= 0.4
      - alarm = not alarm
      - Old Tom.stamina = hunger
      - alarm = not alarm
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: haunt
      during:
        ennui: -0.3
      interrupted:
        effects:
        - Zoë learns the will
      committed: false
    channel: body
    rank: 1
  haggle:
    roles:
      haunt: places
    means:
    - (weather is not light rain or 0.1 < clamp(gold, -5, 5) / 5 <= 0.9)
    - (count(p in people here where p.hunger > 0.6) / 3 - sore pride * 0.5) < 0.41
    base: travel / 1 h
    motives:
      hunger: 0.58
    tags: work
    locked: true
    hours: []
    goal:
      takes: random(10, 90)
      costs: []
      effects:
      - hunger -= 0.4
      - if: chance(0.5)
        then:
        - D'Arcy loses doze
        else:
        - Zoë must eat
      - if: café is open
        then:
        - gain eat for 2 h
        else:
        - Ada enters
      - weather = pick(fair, light rain)
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: crush.place
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 1
  doze:
    roles:
      rival: people
    means:
    - any(things here)
    base: 0
    motives:
      sore pride: 1.89
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs: []
      effects:
      - sore pride -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects: []
      committed: false
      joins:
        rival:
          motives:
            hunger:
              weight: 1.75
              curve: 1 - x
            sore pride:
              weight: clamp(gold, -5, 5) / 5
              curve: 1 - x
          means:
          - rival.knows(the will)
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 1
  quarrel:
    roles: {}
    means: []
    base: count(p in people here where p.hunger > 0.51) / 3
    motives:
      ennui: 1.87
      sore pride: 0.78
    tags: play
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs: []
      effects:
      - sore pride -= 0.4
      - lose sing and dance for 2 h
      - sore pride -= 0.98
      - Ada leaves
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: sore pride > 0.8
      interrupted:
        effects: []
      committed: true
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + (grudge(D'Arcy) + grudge(Pim))
  pray:
    roles: {}
    means:
    - lamp.holder is not me
    base: min(since(brood), 3 h) / 3 h
    motives:
      sore pride: 0.71
      hunger: 1.83
    tags: work
    locked: false
    hours: []
    goal:
      takes: random(10, 90)
      costs: []
      effects:
      - sore pride -= 0.4
      - crush = nobody
      - interrupt Zoë
      - Ada.stamina = travel / 1 h
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: hunger > 0.8
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - D'Arcy rethinks
          else:
          - hunger -= 0.21
      committed: false
    channel: body
    rank: 0
  snoop:
    roles:
      rival: people
    means:
    - (time in 00:00..07:30 and rival.knows(the debt))
    base: 0
    motives:
      ennui: 0.55
    tags: play
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs:
      - rival learns the will
      effects:
      - hunger -= 0.4
      - rival must pray
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: café
      stop when: ennui > 0.8
      interrupted:
        effects:
        - crush = nobody
      committed: false
      joins:
        rival:
          motives:
            hunger: 0.95
            sore pride: 1.92
          means:
          - (rival.knows(the debt) and rival.grudge(me) > 0.82)
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 0
turns: best first
things:
  lamp:
    place: hall
  brass key:
    holder: Ada
secrets:
  the debt:
    known by: Ada
  the will:
    known by: Pim
events:
  dawn:
    at: 06:00
    effects:
    - Ada enters
    - Old Tom enters
    - Zoë enters
    - D'Arcy enters
    - Pim enters
  bell:
    at: day 2 03:07
    effects: Ada must haggle
  pang:
    when: Pim.hunger > 0.7
    effects: Pim.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt Ada
    - alarm = chance(0.3)
