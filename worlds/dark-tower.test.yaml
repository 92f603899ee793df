# storyday test worlds/dark-tower.test.yaml
world: dark-tower.yaml
tests:
  a hungry overlord eats:
    at: 08:00
    given: [Morvath.hunger = 0.9, kitchen.bread = 1]
    who: Morvath
    can: eat
    cannot: [gloat, sleep]
    scores: {eat: 1.17}               # 0.9 × 1.5 − 0.9 × 0.2
    chooses: eat
    then: [kitchen.bread == 0, hunger < 0.5]
    has: brood
    lacks: gloat
  with no bread he can only brood:
    at: 06:00
    given: Morvath.hunger = 0.9
    who: Morvath
    cannot: [eat, search for the crown]
    chooses: brood
  he sets out before the library opens:
    at: 08:35                         # it is 25 minutes away
    who: Morvath
    scores: {search for the crown: 0.69}      # 0.9 × 0.8 − 0.1 × 0.3
    chooses: search for the crown
  boredom is hard on goblins:
    at: 07:00
    given: Morvath.boredom = 0.8
    who: Morvath
    chooses: throw a goblin (Snik)
    then: [boredom == 0, Snik.grudge(Morvath) == 0.6]
    lacks: throw a goblin
  a goblin can be pushed too far:
    at: 10:00
    given: [kitchen.bread = 2, Snik.grudge(Morvath) = 1, Snik.boredom = 0.5]
    who: Snik
    scores: {plot revenge: 0.8, scrub pots: 0.7}
    chooses: plot revenge
  the crown turns up:
    days: 2
    eventually: crown found
