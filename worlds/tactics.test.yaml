world: tactics.yaml
tests:
  of two tiles beside a foe, a fighter takes the one in cover:
    given: move Gorse to E4
    who: Bram
    scores:                                # (1 - 0.04 × 7), and × 0.8 in the open
      strike (D4, Gorse): 0.720
      strike (E3, Gorse): 0.576
    chooses: strike (D4, Gorse)
    then: [place is D4, Gorse.health <= 5]

  a wall must be walked round:
    given: [move Bram to D1, move Gorse to G1]
    who: Bram
    cannot: strike

  a firepot goes where it catches most:
    given: [move Gorse to F3, move Teasel to G4]
    who: Isolde
    scores: {throw a firepot (G3): 0.80, throw a firepot (E3): 0.40}
    chooses: throw a firepot (G3)
    then: [Gorse.health == 3, Teasel.health == 3, firepots == 1]

  but not where it would catch a friend:
    given: [move Gorse to F3, move Teasel to G4, move Bram to G2]
    who: Isolde
    scores: {throw a firepot (G3): 0.00}
    chooses: throw a firepot (F4)
    then: Bram.health == 10

  the wounded make for their own side's ground:
    given:
      - Wynn.health = 3
      - move Gorse to D5
      - Isolde leaves
      - Teasel leaves
      - Dock leaves
      - Sedge leaves
    who: Wynn
    scores:
      fall back (A3): 0.665                # 0.6 + 0.03 × (10 / 3 - 7 / 6)
      fall back (C5): 0.595                # 0.6 + 0.03 × (10 / 3 - 7 / 2)
    chooses: fall back (A3)

  the fight is decided:
    seeds: 5
    eventually: all(p in people where p.side is wardens) or all(p in people where p.side is raiders)

  no two share a tile:
    seeds: 3
    never: any(p in people where any(q in people where q is not p and q.place is p.place))
