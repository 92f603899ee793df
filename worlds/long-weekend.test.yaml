# storyday test worlds/long-weekend.test.yaml
world: long-weekend.yaml
tests:
  # One decision at a time.
  lunch comes before the roof:
    at: Saturday 12:28                # the dining room is five minutes away
    who: Judith
    can: [lunch, mend the roof]
    chooses: lunch
  a bad conscience outweighs love:
    at: Saturday 10:00
    given: [Idris.shame = 0.9, Idris.longing = 0.6]
    who: Idris
    scores: {confess: 0.72, court: 0.6}
    chooses: confess (Nell)
    then: [came clean, Nell.knows(the sale)]
  a paper left lying about is read:
    at: Saturday 10:00
    given: the notebook.place = kitchen
    who: Mrs Oake
    chooses: pry (the notebook, the sale)
    then: [knows(the sale), the notebook.holder is me]
  but not in front of its owner:
    at: Saturday 10:00
    given: [the notebook.place = kitchen, move Idris to kitchen]
    who: Mrs Oake
    cannot: pry

  # Whole weekends.
  the house is run properly:
    days: 3
    seeds: 4
    always: all(p in people where p.hunger < 0.9)
    never:
      - any(p in people where p.doing is sleep and p.place is not upstairs)
      - time in 13:00..13:30 and Honor.doing is not lunch
    eventually: [house is not undecided, Judith.knows(the sale) or Nell.knows(the sale)]
  love has a chance:
    days: 3
    seeds: 10
    eventually: engaged
    share: 0.3
  and so has the trifle:
    days: 3
    seeds: 10
    eventually: feud is raging
    share: 0.3
