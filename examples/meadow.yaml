# The creature of meadow.py. The game owns where everything is, and tells the story how far.
# `storyday check` cannot know that, and so warns that she will never be in danger.
title: The Meadow

facts:
  wolf distance: 999        # in pixels, from Pip; set by the game

motives:
  hunger: {start: 0.5, range: 0..1, drift: 0.5}
  wonder: {start: 0.5, range: 0..1, drift: 0.6}

stats:
  health: {start: 1, range: 0..1, drift: 0.2}
  spot: nowhere             # the nearest place; set by the game

relations:
  dread: {toward: places, range: 0..1}

places:
  burrow: {data: {x: 90, y: 380}}
  orchard: {tags: food, data: {x: 130, y: 90}}
  brambles: {tags: food, data: {x: 400, y: 380}}
  pond: {data: {x: 420, y: 100}}
paths:                      # what Pip expects: the game says when she really arrives
  burrow: {orchard: 4 min, brambles: 4 min}
  pond: {orchard: 4 min, brambles: 4 min}

things:
  apple: {holder: You, tags: snack, facts: {filling: 0.5}}
  cake: {holder: You, tags: snack, facts: {filling: 1}}
  stick: {holder: You, facts: {might: 0.5}}

types:
  creature:
    choice: {rethink: 10 s, inertia: 0.15}

characters:
  Pip: {like: creature, pronouns: she, personality: {fight: 0.8, explore: 1.2}}
  You: {actions: [give]}

definitions:
  in danger: wolf distance < 70

actions:
  forage:
    roles: {patch: places where patch is food}
    base: -travel / 100
    motives: {hunger: 1, dread(patch): -1}
    goal:
      at: patch
      takes: 5 min
      effects: hunger -= 0.6
      text: $name eats at the $patch.

  nibble:
    roles: {morsel: things where morsel.holder is me}
    means: morsel is snack
    motives: {hunger: 1.2}
    goal:
      takes: 2 min
      effects: [hunger -= morsel.filling, morsel.place = nowhere]
      text: $name eats the $morsel.

  explore:
    roles: {corner: places}
    means: since(explore, corner) > 1 h
    motives: {wonder: 0.7, dread(corner): -1}
    goal:
      at: corner
      takes: 2 min
      effects: wonder -= 0.3
      text: $name noses about the $corner.

  fight:
    means: in danger
    base: 0.4 + sum(weapon.might for weapon in things where weapon.holder is me)
    motives: {health: 0.9}
    data: {blow: yes}
    goal:
      takes: 30 s
      costs: [health -= 0.25, dread(spot) += 0.3]
      text: $name turns on the wolf, and is bitten.

  flee:
    means: health < 0.8
    base: if in danger then 2 else 1.5
    motives: {health: -0.8}
    data: {speed: 2}
    goal: {at: burrow, takes: 5 min, during: {health: 2}, text: $name hides in the burrow.}

  doze:
    base: 0.1
    goal: {takes: 2 min, text: ""}

  give:
    locked: yes
    roles: {gift: things where gift.holder is me}
    means: spot is Pip.spot
    goal: {takes: 1 s, effects: gift.holder = Pip, text: You hold out the $gift.}
