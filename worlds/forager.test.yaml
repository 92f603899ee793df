world: forager.yaml
tests:
  the bold sister stands her ground:
    given: [boar = the brambles, Bryony.fear = 0.8]
    who: Bryony
    cannot: eat
    scores: {fight: 0.834, flee: 0.42}     # 0.6 × 0.9933 × 1.4, and 0.7 × 0.6
    chooses: fight

  the timid sister runs from the same spot:
    given: [boar = the brambles, Wren.fear = 0.8]
    who: Wren
    scores: {fight: 0.417, flee: 0.98}     # 0.6 × 0.9933 × 0.7, and 0.7 × 1.4
    chooses: flee
    then: place is the old oak

  even the bold one runs once she is hurt:
    given: [boar = the brambles, Bryony.fear = 0.8, Bryony.health = 0.4]
    who: Bryony
    chooses: flee

  a little hunger counts for almost nothing:
    given: Wren.hunger = 0.3
    who: Wren
    can: eat
    scores: {eat: 0.047}
    chooses: explore (the brambles)

  twice the hunger counts ten times as much:
    given: Wren.hunger = 0.6
    who: Wren
    scores: {eat: 0.5}
    chooses: eat
    then: [berries == 1, hunger < 0.3]

  they meet the boar differently whatever their luck:
    days: 1
    seeds: 10
    eventually: [Bryony.times(fight) > 0, Wren.place is the old oak]
    never: Wren.times(fight) > 0
