# Two sisters, one hillside, and a boar. They have the same four actions and start in the same
# spot; only their personalities differ.
#
# It teaches curves and personality. Compare the two tables at the moment the boar arrives:
#
#   storyday why forager Bryony --at 09:00
#   storyday why forager Wren --at 09:00
#
# Then change the curve under `eat` to `linear` or `exponential`, and see breakfast move.

title: Two Sisters and a Boar
start: Saturday 07:00

facts:
  boar: nowhere                            # where it is
  boar's nerve: {start: 1, range: 0..1}
stats:
  health: {start: 1, range: 0..1, drift: 0.05}
  berries: {start: 2, range: 0..6}
motives:
  hunger: {start: 0.2, range: 0..1, drift: 0.12}
  curiosity: {start: 0.6, range: 0..1, drift: 0.2}
  fear: {range: 0..1, drift: -0.6}

places:
  the brambles: {tags: wild, facts: {footprints: 0}}
  the hazel copse: {tags: wild}
  the spring: {tags: wild}
  the old oak:
paths:
  the brambles: {the hazel copse: 15 min, the spring: 20 min, the old oak: 5 min}
  the hazel copse: {the spring: 10 min, the old oak: 10 min}

characters:
  # A personality multiplies the score of every action with that tag.
  Bryony:
    pronouns: she
    personality: {daring: 1.4, cautious: 0.6}
  Wren:
    pronouns: she
    personality: {daring: 0.7, cautious: 1.4}

actions:
  eat:
    means: berries >= 1
    motives:
      # A sigmoid is nearly flat until its centre and then climbs fast: a little hunger counts
      # for nothing, and a little more is suddenly all she can think of.
      hunger: {weight: 1, curve: "sigmoid(centre = 0.6)"}
    considerations:
      left in peace: place is not boar
    goal:
      takes: 20 min
      costs: berries -= 1
      effects: hunger -= 0.45
      text:
        - $name eats blackberries until her fingers are purple.
        - $name sits on a root and lightens her basket.
        - $name picks out the ripest handful, for fear they will spoil.
      interrupted:
        text: $name drops a whole handful in the grass.

  explore:
    tags: daring
    roles: {spot: places}
    means: spot is wild
    base: 0.2
    motives:
      curiosity: {weight: 0.3, curve: quadratic}     # only real restlessness adds much
    considerations:
      unpicked: 1 / (1 + 0.2 * spot.footprints)
      nearby: 1 - travel / 2 h
      no boar there: spot is not boar
    goal:
      at: spot
      takes: 1 h
      effects:
        - curiosity -= 0.2
        - spot.footprints += 1
        - if: chance(0.6)
          then: berries += 1
      text:
        - $name works her way through $spot, basket on her arm.
        - $name turns over every leaf in reach of $spot.
        - $name follows a wasp, which seems to know $spot well.
        - $name finds a side of $spot that she has never seen.
        - $name hums her way round $spot.
      interrupted:
        text: $name stops with one hand in the leaves.

  fight:
    tags: daring
    means: place is boar
    base: 0.6
    considerations:
      fit for it: sigmoid(health)          # a curve is also a function
    goal:
      takes: 5 min
      effects:
        - boar's nerve -= random(0.25, 0.5)
        - if: chance(0.5)
          then: [health -= 0.25, say A tusk opens $name’s skirt and some of the shin behind it.]
      text:
        - $name picks up a branch and stands her ground.
        - $name bangs her basket on the boar’s snout.
        - $name roars. It surprises them both.

  flee:
    tags: cautious
    means: fear > 0.3
    motives:
      fear: {weight: 0.7, curve: "ramp(0.2, 0.8)"}   # nothing up to 0.2, everything from 0.8
    considerations:
      boar about: boar is not nowhere
    goal:
      at: the old oak
      takes: 30 min
      text:
        - $name goes up the oak faster than she has ever gone up anything.
        - $name hugs a high branch and resolves to take up weaving.

events:
  the boar comes:
    at: 09:00
    effects:
      - boar = if Bryony.place is nowhere then the brambles else Bryony.place
      - for each: sister in people
        do:
          - if: sister.place is boar
            then: [sister.fear = 0.8, interrupt sister]
    text: The undergrowth grunts, and turns out to be a boar.
  the boar goes:
    when: boar's nerve <= 0
    effects: boar = nowhere
    text: The boar remembers an appointment elsewhere.
  dusk:
    at: "17:00"
    effects: end story
    text: >-
      The light goes amber. They walk home with ${Bryony.berries + Wren.berries} handfuls
      between them, and two accounts of the boar.
