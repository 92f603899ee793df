world: skirmish.yaml
tests:
  healing outranks a better score:
    given: [Maren.health = 0.74, Maren.potions = 1, Gorse enters]
    who: Maren
    scores: {drink a potion: 0.1, cast a bolt (Gorse): 0.392}
    chooses: drink a potion
    then: [health == 1, potions == 0]

  but not for a scratch:
    given: [Maren.health = 0.78, Maren.potions = 1, Gorse enters]
    who: Maren
    scores: {drink a potion: 0.033}        # under the threshold of 0.05
    chooses: cast a bolt (Gorse)

  Maren finishes off the weaker foe:
    given: [Gorse enters, Teasel enters, Teasel.health = 0.3]
    who: Maren
    chooses: cast a bolt (Teasel)

  an empty staff is refilled:
    given: [Maren.charges = 0, Gorse enters]
    who: Maren
    cannot: cast a bolt
    chooses: refill the staff
    then: [charges == 4, place is the wall]

  a common raider would rather shoot the mage:
    given: [Gorse enters, Tobit.health = 0.4]
    who: Gorse
    scores: {loose an arrow (Maren): 1.0, loose an arrow (Tobit): 0.6}

  Shrike prefers the wounded:
    given: [Shrike enters, Tobit.health = 0.4]
    who: Shrike
    scores: {loose an arrow (Maren): 0.1, loose an arrow (Tobit): 0.64}
    chooses: loose an arrow (Tobit)

  # The next two are the dither: each choice takes her to where she makes the other.
  behind the wall she goes for a potion:
    given: [Maren.health = 0.4, move Maren to the wall]
    who: Maren
    chooses: fetch a potion

  halfway there she would rather be behind the wall:
    given: [Maren.health = 0.4, move Maren to the landing]
    who: Maren
    scores: {fetch a potion: 0.2, take cover: 0.75}
    chooses: take cover

  asking about recent hurt keeps her going:
    given: [Maren.health = 0.4, move Maren to the landing, safety check = recent hurt]
    who: Maren
    chooses: fetch a potion
    then: potions == 1

  unless she has just been hit:
    given: [Maren.health = 0.4, Maren.shock = 1, safety check = recent hurt]
    who: Maren
    chooses: take cover
