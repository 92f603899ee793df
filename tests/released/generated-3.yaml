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
    drift: 0.2
  sore pride:
    range: 0..1
    drift: 0.05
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
    open: []
  old mill:
    facts:
      bread: 2
    open:
    - Sunday..Tuesday 08:00..17:30
  café:
    facts:
      bread: 2
    open: []
  cellar:
    facts:
      bread: 2
    open:
    - 07:00..20:30
    private: true
characters:
  Ada:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.67
      sore pride: 0.06
      ennui: 0.76
    personality:
      eat: 2
    choice:
      pick: best
      ties: random
      rethink: 5 min
      inertia: 0.2
      commitment: 0.5
  Old Tom:
    place: old mill
    tags: human
    motives:
      hunger: 0.96
      sore pride: 0.13
      ennui: 0.37
    personality:
      eat: 0.5
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0.2
      commitment: 0.5
  Zoë:
    place: old mill
    tags: human
    motives:
      hunger: 0.57
      sore pride: 0.53
      ennui: 0.41
    personality:
      haggle: 2
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0
      commitment: 0.5
  D'Arcy:
    place: hall
    tags: goblin
    motives:
      hunger: 0.63
      sore pride: 0.99
      ennui: 0.27
    personality:
      sing and dance: 0
    choice:
      pick: weighted
      ties: random
      rethink: never
      inertia: 0.2
      commitment: 0
  Pim:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.02
      sore pride: 0.43
      ennui: 0.42
    personality:
      sing and dance: 0
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
actions:
  eat:
    roles:
      rival: people
      friend: people here
    means: []
    base: clamp(gold, -5, 5) / 5
    motives:
      sore pride: min(since(snoop), 3 h) / 3 h
      hunger: 0.09
    tags: play
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs: []
      effects:
      - sore pride -= 0.4
      - alarm = not alarm
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      during:
        sore pride: 0.2 * rival.ennui
      stop when: ennui > 0.8
      interrupted:
        effects:
        - rival must doze
      committed: false
      joins:
        rival:
          motives:
            hunger:
              weight: 0.53
              curve: 1 - x
            ennui: 1.93
          means: []
          base: 0.3
        friend: always
      refused:
        effects: []
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + count(p in people here where p.hunger > 0.34) / 3
  sing and dance:
    roles: {}
    means: []
    base: grudge(Zoë)
    motives:
      ennui: 0.31
      sore pride:
        weight: -0.38
        curve: quadratic
    tags: work
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs:
      - say $name has ${hunger} on $their mind.
      effects:
      - sore pride -= 0.4
      - say $name has ${hunger} on $their mind.
      - brass key.holder = me
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: hall
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 1
    considerations:
      fit: 0.3 + sigmoid(today(doze) / 4)
  brood:
    roles:
      haunt: places
      prop: things here
    means:
    - (crush is nobody or crush.ennui > 0.2)
    base: 0
    motives:
      hunger: 0.84
      sore pride: -0.35
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs: []
      effects:
      - hunger -= 0.4
      - for each: w in people here
        do:
        - w.grudge(me) += 0.1
        - w.ennui *= 0.5
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: cellar
      during:
        sore pride: 0.2 * min(since(brood), 3 h) / 3 h
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  haggle:
    roles: {}
    means:
    - not (old mill is open)
    - hour / 24 < 0.54
    base: 0
    motives:
      sore pride:
        weight: (hour / 24 + 1.18)
        curve: quadratic
      hunger: -0.07
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs:
      - if: 0.1 < D'Arcy.ennui <= 0.9
        then:
        - Zoë.grudge(me) += random(-0.2, 0.3)
        else:
        - for each: w in people here
          do:
          - w.grudge(me) += 0.1
          - w.ennui *= 0.5
      effects:
      - hunger -= 0.4
      - Old Tom gains eat
      - gold += -0.87
      - D'Arcy learns the debt
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - for each: w in people here
            do:
            - w.grudge(me) += 0.1
            - w.ennui *= 0.5
          else:
          - old mill.bread -= 1
      committed: false
    channel: body
    rank: 1
  doze:
    roles:
      prop: things here
    means:
    - (weather is not light rain and not alarm)
    base: 0
    motives:
      sore pride: 1.87
      hunger: 0.2
    tags: play
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs: []
      effects:
      - ennui -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  quarrel:
    roles:
      prop: things here
    means:
    - Old Tom.knows(the will)
    - all(q in places where q.bread >= 0)
    base: 0
    motives:
      hunger: 1.33
    tags: play
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs:
      - brass key.holder = me
      effects:
      - hunger -= 0.4
      - Old Tom.ennui = clamp(gold, -5, 5) / 5
      - Zoë.grudge(me) += random(-0.2, 0.3)
      - alarm = not alarm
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
  pray:
    roles:
      prop: things here
    means:
    - not (lamp.holder is not me)
    base: 0
    motives:
      sore pride: 1.34
    tags: play
    locked: false
    hours:
    - 09:00..22:30
    goal:
      takes: until 18:00
      costs: []
      effects:
      - sore pride -= 0.4
      - crush = nobody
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
    considerations:
      fit: 0.3 + min(since(quarrel), 3 h) / 3 h
  snoop:
    roles:
      haunt: places
    means: []
    base: Old Tom.ennui
    motives:
      hunger:
        weight: 0.17
        curve: 1 - x
    tags: play
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs:
      - for each: w in people here
        do:
        - w.grudge(me) += 0.1
        - w.ennui *= 0.5
      effects:
      - ennui -= 0.4
      - gain brood for 20 min
      - if: (crush is nobody or crush.ennui > 0.2)
        then:
        - for each: w in people here
          do:
          - w.grudge(me) += 0.1
          - w.ennui *= 0.5
        else:
        - lamp.place = hall
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: haunt
      during:
        ennui: -0.3
      interrupted:
        effects:
        - D'Arcy.hunger = min(since(haggle), 3 h) / 3 h
      committed: false
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + Pim.grudge(me)
paths:
  hall:
    old mill: 10 min
  old mill:
    café: 25 min
  café:
    cellar: 7 min
turns: best first
things:
  lamp:
    place: hall
  brass key:
    holder: Ada
secrets:
  the debt:
    known by: Pim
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
    effects: D'Arcy must quarrel
  pang:
    when: Pim.hunger > 0.7
    effects: Pim.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt D'Arcy
    - alarm = chance(0.3)
