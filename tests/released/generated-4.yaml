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
    drift: 0.05
  sore pride:
    range: 0..1
    drift: 0.1
  ennui:
    range: 0..1
    drift: if place is hall then 0.2 else -0.05
relations:
  grudge:
    range: -1..1
places:
  hall:
    facts:
      bread: 2
    open:
    - Sunday..Tuesday 04:00..02:30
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
    open:
    - Monday..Wednesday 05:00..03:30
    private: true
characters:
  Ada:
    place: hall
    tags: goblin
    motives:
      hunger: 0.8
      sore pride: 0.19
      ennui: 0.31
    personality:
      quarrel: 0
    choice:
      pick: weighted
      ties: random
      rethink: 30 min
      inertia: 0
      commitment: 0
  Old Tom:
    place: hall
    tags: human
    motives:
      hunger: 0.28
      sore pride: 0.94
      ennui: 0.82
    personality:
      doze: 0
    choice:
      pick: weighted
      ties: random
      rethink: 30 min
      inertia: 0
      commitment: 0.5
  Zoë:
    place: old mill
    tags: human
    motives:
      hunger: 0.43
      sore pride: 0.16
      ennui: 0.31
    personality:
      eat: 0
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  D'Arcy:
    place: old mill
    tags: goblin
    motives:
      hunger: 1.0
      sore pride: 0.2
      ennui: 0.41
    personality:
      haggle: 1 + ennui
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0.2
      commitment: 0.5
  Pim:
    place: hall
    tags: human
    motives:
      hunger: 0.1
      sore pride: 0.06
      ennui: 0.23
    personality:
      haggle: 0
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0.2
      commitment: 0
actions:
  eat:
    roles: {}
    means: []
    base: 0
    motives:
      ennui: 0.22
      sore pride: 1.86
    tags: work
    locked: false
    hours:
    - 14:00..09:30
    goal:
      takes: until 18:00
      costs: []
      effects:
      - sore pride -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: cellar
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - weather = pick(fair, light rain)
          else:
          - D'Arcy rethinks
      committed: false
    channel: body
    rank: 0
  sing and dance:
    roles:
      prop: things here
    means:
    - (0.1 < Pim.grudge(me) <= 0.9 or all(q in places where q.bread >= 0))
    base: 0
    motives:
      ennui: 1.12
    tags: play
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs:
      - Zoë.grudge(me) += random(-0.2, 0.3)
      effects:
      - ennui -= 0.4
      - Zoë loses haggle
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      during:
        hunger: -0.3
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 1
  brood:
    roles:
      prop: things here
      rival: people
    means:
    - (D'Arcy is goblin or 0.1 < 1.41 <= 0.9)
    base: '0.11'
    motives:
      hunger: min(min(since(eat), 3 h) / 3 h, today(pray) / 4)
      sore pride: 1.72
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs: []
      effects:
      - sore pride -= 0.4
      - brass key.place = café
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: (any(things here) and Ada is not goblin)
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  haggle:
    roles: {}
    means:
    - (crush is nobody or crush.ennui > 0.2)
    base: clamp(gold, -5, 5) / 5
    motives:
      ennui: 0.93
    tags: work
    locked: true
    hours: []
    goal:
      takes: 450 s
      costs: []
      effects:
      - ennui -= 0.4
      - Ada enters
      - interrupt Pim
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects:
        - old mill.bread += 1
      committed: false
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + 0.99
  doze:
    roles:
      haunt: places
    means: []
    base: 0
    motives:
      hunger: 0.71
      sore pride: 0.89
    tags: play
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs:
      - say $name has ${hunger} on $their mind.
      effects:
      - sore pride -= 0.4
      - Old Tom must pray
      - weather = pick(fair, light rain)
      - brass key.holder = Pim
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects:
        - say $name has ${hunger} on $their mind.
      committed: true
    channel: body
    rank: 1
  quarrel:
    roles: {}
    means:
    - 0.1 < (1.19 - Old Tom.grudge(me) * 0.5) <= 0.9
    base: 0
    motives:
      hunger: 1.56
    tags: play
    locked: false
    hours:
    - 05:00..04:30
    goal:
      takes: until 18:00
      costs:
      - D'Arcy enters
      effects:
      - ennui -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: old mill
      stop when: not (Old Tom is goblin)
      interrupted:
        effects:
        - move Pim to cellar
      committed: false
    channel: body
    rank: 1
  pray:
    roles:
      rival: people
    means:
    - brass key.holder is not me
    - hunger > 0.4
    base: 0
    motives:
      ennui: 0.41
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs: []
      effects:
      - hunger -= 0.4
      - weather = pick(fair, light rain)
      - if: weather is light rain
        then:
        - hunger -= 0.73
        else:
        - rival.sore pride = ennui
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: rival.place
      stop when: lamp.holder is not me
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - rival must brood
          else:
          - say $name has ${hunger} on $their mind.
      committed: true
      joins:
        rival:
          motives:
            sore pride: min(since(eat), 3 h) / 3 h
            ennui: 0.03
          means: []
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + round(travel / 1 h * 4) / 4
  snoop:
    roles:
      friend: people here
      haunt: places
    means:
    - (Ada is goblin or brass key.holder is not me)
    base: 0
    motives:
      sore pride: -0.18
    tags: play
    locked: true
    hours: []
    goal:
      takes: 450 s
      costs:
      - if: (crush is nobody or crush.ennui > 0.2)
        then:
        - alarm = not alarm
        else:
        - Ada gains snoop
      effects:
      - sore pride -= 0.4
      - friend leaves
      - friend learns the will
      - for each: w in people here
        do:
        - w.grudge(me) += 0.1
        - w.ennui *= 0.5
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: sore pride > 0.8
      interrupted:
        effects: []
      committed: true
    channel: voice
    rank: 0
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
    known by: Zoë
  the will:
    known by: D'Arcy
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
    effects: Old Tom must quarrel
  pang:
    when: Zoë.hunger > 0.7
    effects: Zoë.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt Old Tom
    - alarm = chance(0.3)
