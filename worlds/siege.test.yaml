world: siege.yaml
tests:
  even a coward fights when the numbers are even:
    given: drowned = 4
    who: Osric
    cannot: flee
    chooses: fight

  a coward runs when outnumbered:
    given: drowned = 8
    who: Osric
    scores: {flee: 0.8, fight: 0.5}        # five more than his friends: ramp(5, 1, 6)
    chooses: flee
    then: place is the loft

  the brave stay against the same numbers:
    given: drowned = 8
    who: Hanne
    scores: {flee: 0.1}
    chooses: fight

  Mabel holds while her friends do:
    given: drowned = 6
    who: Mabel
    chooses: fight

  and goes when one of them has gone:
    given: [drowned = 6, move Osric to the loft]
    who: Mabel
    chooses: flee

  terror moves anyone:
    given: [drowned = 1, Hanne.dread = 1]
    who: Hanne
    chooses: flee

  alone there is nothing to do but pray:
    given: [move Osric to the loft, Osric.need to talk = 1]
    who: Osric
    channel: voice
    cannot: [rally, bicker]
    chooses: pray
    then: need to talk < 0.2

  someone calls out in the thick of it:
    days: 1
    seeds: 10
    eventually: any(p in people where p.times(rally) > 0)
