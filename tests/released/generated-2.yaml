start: Monday 06:00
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
    drift: 0.1
  sore pride:
    range: 0..1
    drift: 0.1
  ennui:
    range: 0..1
    drift: 0.05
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
    open: []
  café:
    facts:
      bread: 2
    open: []
  cellar:
    facts:
      bread: 2
    open: []
    private: true
characters:
  Ada:
    place: hall
    tags: goblin
    motives:
      hunger: 0.36
      sore pride: 0.93
      ennui: 0.91
    personality:
      pray: 0.5
    choice:
      pick: best
      ties: first
      rethink: never
      inertia: 0
      commitment: 0
  Old Tom:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.14
      sore pride: 0.51
      ennui: 1.0
    personality:
      brood: 1 + ennui
    choice:
      pick: weighted
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Zoë:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.95
      sore pride: 0.4
      ennui: 0.74
    personality:
      haggle: 1 + ennui
    choice:
      pick: weighted
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  D'Arcy:
    place: old mill
    tags: human
    motives:
      hunger: 0.57
      sore pride: 0.92
      ennui: 0.72
    personality:
      snoop: 0.5
    choice:
      pick: weighted
      ties: first
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Pim:
    place: old mill
    tags: human
    motives:
      hunger: 0.96
      sore pride: 0.71
      ennui: 0.5
    personality:
      pray: 2
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0
actions:
  eat:
    roles:
      friend: people here
    means: []
    base: 0
    motives:
      hunger: -0.38
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs:
      - if: any(things here)
        then:
        - Ada rethinks
        else:
        - cellar.bread += 1
      effects:
      - hunger -= 0.4
      - Pim rethinks
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: hall
      during:
        hunger: 0.2 * min(since(sing and dance), 3 h) / 3 h
      interrupted:
        effects: []
      committed: false
      joins:
        friend:
          motives:
            ennui: 1.7
          means: []
          base: 0.3
      refused:
        effects:
        - café.bread -= 1
    channel: body
    rank: 0
  sing and dance:
    roles: {}
    means:
    - (any(things here) and time in 07:00..22:30)
    - -0.03 != 0.38
    base: 0
    motives:
      hunger:
        weight: 1.06
        curve: 1 - x
      sore pride: 0.45
    tags: work
    locked: true
    hours:
    - Sunday..Tuesday 00:00..11:30
    goal:
      takes: until 18:00
      costs:
      - crush = Old Tom
      effects:
      - ennui -= 0.4
      - if: chance(0.5)
        then:
        - ennui -= 0.94
        else:
        - move Ada to café
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects:
        - weather = pick(fair, light rain)
      committed: false
    channel: body
    rank: 0
  brood:
    roles:
      rival: people
    means:
    - Zoë.doing is not work
    - (weather is light rain and weather is not light rain)
    base: rival.stamina
    motives:
      sore pride:
        weight: 1.03
        curve: 1 - x
      ennui: -0.02
    tags: play
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs: []
      effects:
      - ennui -= 0.4
      - if: chance(0.5)
        then:
        - Pim rethinks
        else:
        - Pim enters
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: rival.place
      interrupted:
        effects: []
      committed: true
    channel: body
    rank: 0
  haggle:
    roles:
      rival: people
    means: []
    base: '0.91'
    motives:
      hunger: 0.02
      ennui: 1.12
    tags: work
    locked: false
    hours:
    - 13:00..22:30
    goal:
      takes: 2 h
      costs:
      - brass key.place = café
      effects:
      - sore pride -= 0.4
      - lamp.holder = nobody
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: rival.place
      interrupted:
        effects:
        - rival.grudge(me) += random(-0.2, 0.3)
      committed: true
      joins:
        rival:
          motives:
            hunger: 0.6
            ennui: rival.sore pride
          means:
          - 0.1 < (clamp(gold, -5, 5) / 5 + today(haggle) / 4) <= 0.9
          base: 0.3
      refused:
        effects:
        - alarm = not alarm
    channel: body
    rank: 0
  doze:
    roles:
      prop: things here
    means:
    - hour / 24 <= 0.4
    - not alarm
    base: 0
    motives:
      sore pride: today(eat) / 4
      hunger: -0.28
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs: []
      effects:
      - sore pride -= 0.4
      - D'Arcy enters
      - if: sore pride >= 0.02
        then:
        - D'Arcy rethinks
        else:
        - sore pride -= 0.31
      - crush = nobody
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: crush.place
      interrupted:
        effects:
        - for each: w in people here
          do:
          - w.grudge(me) += 0.1
          - w.ennui *= 0.5
      committed: false
    channel: body
    rank: 0
  quarrel:
    roles:
      haunt: places
      prop: things here
    means: []
    base: 0
    motives:
      ennui: 0.73
      hunger:
        weight: 1.89
        curve: 1 - x
    tags: play
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs:
      - if: weather is light rain
        then:
        - move Ada to café
        else:
        - Old Tom rethinks
      effects:
      - ennui -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: haunt
      stop when: sore pride > 0.8
      interrupted:
        effects:
        - ennui -= 0.69
      committed: false
    channel: body
    rank: 0
  pray:
    roles: {}
    means:
    - 0.1 < gaussian(D'Arcy.stamina) <= 0.9
    base: hour / 24 / (1 + abs(ennui))
    motives:
      ennui: -0.15
      hunger: min(grudge(D'Arcy), hour / 24)
    tags: play
    locked: false
    hours: []
    goal:
      takes: random(10, 90)
      costs:
      - gain brood for 2 h
      effects:
      - hunger -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: café
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  snoop:
    roles:
      prop: things here
      friend: people here
    means:
    - (since(haggle, friend) > 1 h or any(things here))
    - since(snoop, friend) > 1 h
    base: (if all(q in places where q.bread >= 0) then ennui else grudge(friend))
    motives:
      hunger: -0.32
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs:
      - friend leaves
      effects:
      - hunger -= 0.4
      - friend gains quarrel
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: crush.place
      interrupted:
        effects: []
      committed: false
      joins:
        friend:
          motives:
            sore pride: 1.62
          means: []
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + (if hunger != 0.63 then count(p in people here where p.hunger > 0.55)
        / 3 else today(quarrel) / 4)
paths:
  hall:
    old mill: 10 min
  old mill:
    café: 25 min
  café:
    cellar: 7 min
turns: cast
things:
  lamp:
    place: hall
  brass key:
    holder: Ada
secrets:
  the debt:
    known by: Old Tom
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
    effects: D'Arcy must doze
  pang:
    when: Old Tom.hunger > 0.7
    effects: Old Tom.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt D'Arcy
    - alarm = chance(0.3)
