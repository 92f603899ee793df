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
    drift: if place is hall then 0.2 else -0.05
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
    - Monday..Wednesday 10:00..00:30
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
    place: old mill
    tags: goblin
    motives:
      hunger: 0.84
      sore pride: 0.34
      ennui: 0.09
    personality:
      pray: 2
    choice:
      pick: weighted
      ties: first
      rethink: never
      inertia: 0.2
      commitment: 0
  Old Tom:
    place: hall
    tags: goblin
    motives:
      hunger: 0.83
      sore pride: 0.91
      ennui: 0.49
    personality:
      haggle: 0
    choice:
      pick: weighted
      ties: first
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Zoë:
    place: old mill
    tags: goblin
    motives:
      hunger: 0.09
      sore pride: 0.88
      ennui: 0.53
    personality:
      sing and dance: 2
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0.2
      commitment: 0
  D'Arcy:
    place: hall
    tags: goblin
    motives:
      hunger: 0.83
      sore pride: 0.88
      ennui: 0.52
    personality:
      haggle: 0.5
    choice:
      pick: best
      ties: random
      rethink: 30 min
      inertia: 0.2
      commitment: 0.5
  Pim:
    place: old mill
    tags: human
    motives:
      hunger: 0.29
      sore pride: 0.68
      ennui: 0.49
    personality:
      brood: 1 + ennui
    choice:
      pick: weighted
      ties: first
      rethink: 5 min
      inertia: 0
      commitment: 0
actions:
  eat:
    roles:
      prop: things here
      rival: people
    means:
    - (crush is nobody or crush.ennui > 0.2)
    base: 0
    motives:
      sore pride: 1.93
      ennui: 0.3
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs: []
      effects:
      - hunger -= 0.4
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: (since(snoop, Zoë) > 1 h or all(q in places where q.bread >= 0))
      interrupted:
        effects: []
      committed: false
      joins:
        rival: always
      refused:
        effects: []
    channel: body
    rank: 1
  sing and dance:
    roles:
      friend: people here
      prop: things here
    means: []
    base: count(p in people here where p.hunger > 0.22) / 3
    motives:
      hunger: min(friend.grudge(me), travel / 1 h)
      sore pride:
        weight: -0.22
        curve: 1 - x
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs:
      - crush = nobody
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
        friend:
          motives:
            ennui: 0.59 / (1 + abs(hour / 24))
          means: []
          base: 0.3
      refused:
        effects: []
    channel: body
    rank: 0
  brood:
    roles:
      haunt: places
    means:
    - since(pray, Zoë) > 1 h
    - all(q in places where q.bread >= 0)
    base: '-0.28'
    motives:
      ennui: (count(p in people here where p.hunger > 0.03) / 3 % 0.3)
    tags: work
    locked: false
    hours: []
    goal:
      takes: 20 min
      costs:
      - hall.bread += 1
      effects:
      - hunger -= 0.4
      - weather = pick(fair, light rain)
      - lose quarrel for 20 min
      - gold += 0.2
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: haunt
      interrupted:
        effects:
        - gain eat for 20 min
      committed: true
    channel: body
    rank: 0
  haggle:
    roles:
      prop: things here
    means:
    - time in 13:00..20:30
    - brass key.holder is not me
    base: Pim.grudge(me)
    motives:
      hunger:
        weight: -0.23
        curve: 1 - x
      ennui: sore pride
    tags: work
    locked: false
    hours: []
    goal:
      takes: 450 s
      costs: []
      effects:
      - sore pride -= 0.4
      - Ada.hunger = min(since(doze), 3 h) / 3 h
      - Pim.grudge(me) += random(-0.2, 0.3)
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: cellar
      interrupted:
        effects: []
      committed: false
    channel: body
    rank: 0
  doze:
    roles: {}
    means:
    - not (Zoë is not goblin)
    base: 0
    motives:
      hunger:
        weight: Zoë.grudge(me)
        curve: sigmoid(5, 0.4)
      sore pride: 1.75
    tags: work
    locked: false
    hours:
    - Monday..Wednesday 13:00..00:30
    goal:
      takes: until 18:00
      costs:
      - gold += -0.58
      effects:
      - hunger -= 0.4
      - if: chance(0.5)
        then:
        - hunger -= 0.78
        else:
        - hunger -= 0.28
      - cellar.bread += 1
      - if: chance(0.5)
        then:
        - Ada.hunger = count(p in people here where p.hunger > 0.05) / 3
        else:
        - Pim.grudge(me) += random(-0.2, 0.3)
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: old mill
      interrupted:
        effects:
        - crush = Ada
      committed: false
    channel: body
    rank: 0
  quarrel:
    roles:
      friend: people here
    means:
    - since(eat, friend) > 1 h
    - not alarm
    base: 0
    motives:
      ennui: min(since(haggle), 3 h) / 3 h
    tags: work
    locked: false
    hours: []
    goal:
      takes: until 18:00
      costs: []
      effects:
      - hunger -= 0.4
      - old mill.bread += 1
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: crush.place
      stop when: time in 10:00..12:30
      interrupted:
        effects: []
      committed: false
      joins:
        friend:
          motives:
            hunger:
              weight: 1.49
              curve: 1 - x
            ennui: 0.34
          means:
          - weekday not in (Tuesday, Friday)
          base: 0.3
      refused:
        effects:
        - say $name has ${hunger} on $their mind.
    channel: body
    rank: 0
  pray:
    roles:
      rival: people
    means:
    - weekday not in (Tuesday, Friday)
    base: ennui
    motives:
      ennui: 0.32
    tags: work
    locked: false
    hours:
    - Monday..Wednesday 20:00..08:30
    goal:
      takes: 20 min
      costs:
      - café.bread += 1
      effects:
      - hunger -= 0.4
      - Pim.grudge(me) += random(-0.2, 0.3)
      - rival must eat
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      stop when: hall is open
      interrupted:
        effects:
        - if: chance(0.5)
          then:
          - rival must brood
          else:
          - crush = Zoë
      committed: false
      joins:
        rival:
          motives:
            ennui: 1.5
            sore pride:
              weight: 1.76
              curve: sigmoid(5, 0.4)
          means: []
          base: 0.3
      refused:
        effects:
        - if: time in 22:00..19:30
          then:
          - crush = rival
          else:
          - rival must sing and dance
    channel: body
    rank: 0
    considerations:
      fit: 0.3 + ennui
  snoop:
    roles: {}
    means:
    - Zoë.doing is not work
    base: min(since(doze), 3 h) / 3 h
    motives:
      sore pride: travel / 1 h
      ennui: min(since(haggle), 3 h) / 3 h
    tags: play
    locked: false
    hours: []
    goal:
      takes: random(10, 90)
      costs: []
      effects:
      - sore pride -= 0.4
      - if: since(pray, D'Arcy) > 1 h
        then:
        - Pim gains sing and dance
        else:
        - lose doze for 2 h
      text:
      - $name starts.
      - $They ${begins|begin}.
      - At $time, $name is busy.
      at: café
      interrupted:
        effects:
        - crush = nobody
      committed: false
    channel: body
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
    effects: Zoë must brood
  pang:
    when: Ada.hunger > 0.7
    effects: Ada.hunger -= 0.3
  echo:
    when: alarm
    effects:
    - interrupt Zoë
    - alarm = chance(0.3)
