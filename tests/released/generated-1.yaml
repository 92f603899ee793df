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
    drift: 0.05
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
    - 03:00..15:30
  café:
    facts:
      bread: 2
    open: []
  cellar:
    facts:
      bread: 2
    open:
    - 22:00..14:30
    private: true
characters:
  Ada:
    place: hall
    tags: goblin
    motives:
      hunger: 0.9
      sore pride: 0.03
      ennui: 0.03
    personality:
      eat: 1 + ennui
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0
      commitment: 0
  Old Tom:
    place: old mill
    tags: human
    motives:
      hunger: 0.55
      sore pride: 0.35
      ennui: 0.68
    personality:
      snoop: 2
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0
      commitment: 0
  Zoë:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.74
      sore pride: 0.9
      ennui: 0.97
    personality:
      pray: 0.5
    choice:
      pick: weighted
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  D'Arcy:
    place: hall
    tags: human
    motives:
      hunger: 0.24
      sore pride: 0.8
      ennui: 0.41
    personality:
      brood: 2
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0
      commitment: 0
  Pim:
    place: old mill
    tags: human
    motives:
      hunger: 0.49
      sore pride: 0.03
      ennui: 0.04
    personality:
      pray: 0.5
    choice:
      pick: best
      ties: first
      rethink: never
      inertia: 0
      commitment: 0
actions:
  eat:
    roles:
      haunt: places
    means:
    - since(haggle, Zoë) > 1 h
    - not (weekday not in (Tuesday, Friday))
    base: 0
    motives:
      sore pride: -0.25
    tags: play
    locked: false
    hours: []
    goal:
      takes: random(10, 90)
      costs:
      - if: any(things here)
        then:
        - hall.bread -= 1
        else:
        - gain doze for 2 h
      effects:
      - sore pride -= 0.4
      - D'Arcy learns the will
      - weather = pick(fair, light rain)
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      during:
        hunger: -0.3
      interrupted:
        effects:
        - say $name has ${hunger} on $their mind.
      committed: false
    channel: body
    rank: 1
    considerations:
      fit: 0.3 + (clamp(gold, -5, 5) / 5 + min(since(brood), 3 h) / 3 h)
  sing and dance:
    roles: {}
    means:
    - Zoë is goblin
    base: 0
    motives:
      sore pride: 1.2
    tags: play
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs: []
      effects:
      - sore pride -= 0.4
      - say $name has ${hunger} on $their mind.
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: old mill
      stop when: weather is not light rain
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 1
  brood:
    roles:
      prop: things here
      haunt: places
    means:
    - (Zoë is not goblin and weekday not in (Tuesday, Friday))
    - (hunger > 0.26 and all(q in places where q.bread >= 0))
    base: Ada.grudge(me)
    motives:
      sore pride: Ada.grudge(me)
    tags: play
    locked: true
    hours: []
    goal:
      takes: 2 h
      costs:
      - old mill.bread += 1
      effects:
      - sore pride -= 0.4
      - if: hall is open
        then:
        - hall.bread += 1
        else:
        - gold += -0.85
      - say $name has ${hunger} on $their mind.
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: crush.place
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  haggle:
    roles:
      haunt: places
    means:
    - weekday not in (Tuesday, Friday)
    base: (1.17 + count(p in people here where p.hunger > 0.73) / 3)
    motives:
      ennui: 1.06
      sore pride: min(since(doze), 3 h) / 3 h
    tags: work
    locked: false
    hours: []
    goal:
      takes: 2 h
      costs:
      - D'Arcy must snoop
      effects:
      - ennui -= 0.4
      - hunger -= 0.13
      - Zoë.stamina = Ada.ennui
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: old mill
      stop when: ennui > 0.8
      interrupted:
        effects:
        - old mill.bread += 1
      committed: false
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + Old Tom.grudge(me)
  doze:
    roles:
      prop: things here
    means: []
    base: 0
    motives:
      hunger:
        weight: -0.22
        curve: 1 - x
    tags: play
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs:
      - weather = pick(fair, light rain)
      effects:
      - sore pride -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      interrupted:
        effects:
        - if: 0.1 < today(haggle) / 4 <= 0.9
          then:
          - D'Arcy rethinks
          else:
          - cellar.bread += 1
      committed: false
    channel: body
    rank: 0
  quarrel:
    roles:
      haunt: places
    means: []
    base: (-clamp(travel / 1 h, -1, 1) ^ 2)
    motives:
      hunger: grudge(Ada)
    tags: work
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs:
      - gain doze for 2 h
      effects:
      - sore pride -= 0.4
      - move Ada to cellar
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: hall
      interrupted:
        effects:
        - lose doze for 2 h
      committed: false
    channel: body
    rank: 1
    considerations:
      fit: 0.3 + sore pride
  pray:
    roles:
      friend: people here
      prop: things here
    means: []
    base: count(p in people here where p.hunger > 0.48) / 3
    motives:
      ennui:
        weight: 0.75
        curve: 1 - x
    tags: work
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs: []
      effects:
      - sore pride -= 0.4
      - gain quarrel for 20 min
      - friend.grudge(me) += random(-0.2, 0.3)
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      during:
        ennui: -0.3
      interrupted:
        effects:
        - alarm = not alarm
      committed: false
    channel: body
    rank: 0
  snoop:
    roles: {}
    means: []
    base: count(p in people here where p.hunger > 0.93) / 3
    motives:
      ennui: 1.12
      sore pride: travel / 1 h
    tags: play
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs:
      - old mill.bread += 1
      effects:
      - sore pride -= 0.4
      - alarm = not alarm
      - if: 0.1 < grudge(D'Arcy) <= 0.9
        then:
        - Ada must pray
        else:
        - lamp.holder = me
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      during:
        ennui: -0.3
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - Pim must quarrel
          else:
          - move Old Tom to cellar
      committed: true
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + (if not alarm then Zoë.grudge(me) else grudge(Zoë))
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
    known by: Old Tom
  the will:
    known by: Old Tom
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
    effects: Old Tom must doze
  pang:
    when: Ada.hunger > 0.7
    effects: Ada.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt Old Tom
    - alarm = chance(0.3)
