# storyday test worlds/smallest.test.yaml
world: smallest.yaml
tests:
  nothing to eat before seven:
    at: 06:30
    given: Biscuit.hunger = 1
    who: Biscuit
    cannot: eat
    chooses: nap
  a hungry cat eats:
    at: 08:00
    given: Biscuit.hunger = 0.6
    who: Biscuit
    scores: {eat: 0.6, nap: 0.5}
    chooses: eat
    then: hunger == 0
  a peckish one would rather sleep:
    at: 08:00
    given: Biscuit.hunger = 0.4
    who: Biscuit
    can: eat
    chooses: nap
  whatever she says, she is not starving:
    days: 7
    always: Biscuit.hunger < 1
