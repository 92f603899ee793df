# A world for the desk's tests, simple enough to follow by hand.
# Ann's hunger is 0.2, 0.4, 0.6 at 06:00, 07:00, 08:00: she reads twice, then eats.
title: The [/] Inn
motives:
  hunger: {start: 0.2, range: 0..1, drift: 0.2}
relations:
  trust: {start: 0.5, range: 0..1}
secrets:
  the recipe: {known by: 李明}
characters:
  Ann: {relations: {trust: {李明: 0.9}}}
  李明: {actions: [sweep]}
  Cy: {actions: [sweep]}
actions:
  eat:
    motives: {hunger: {weight: 1, curve: linear}}
    goal: {takes: 1 h, effects: hunger = 0, text: "$name eats. [sighs] [/]"}
  read:
    base: 0.5
    goal: {takes: 1 h, text: $name reads.}
  greet:
    roles: {friend: people}
    motives: {trust(friend): 0.1}
  dance:
    means: hunger < 0.1
    base: 0.3
  sweep:
    who: [李明, Cy]
    base: 0.1
    goal: {takes: 2 h, text: $name sweeps.}
stories:
  a working lunch:
    beats: [{action: read, who: guest}, {action: eat, who: guest}]
  a ball:
    beats: [{action: eat, who: guest}, {action: dance, who: guest}]
