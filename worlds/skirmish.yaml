# Two people hold a ferry landing against three boatloads of raiders, second by second.
#
# It teaches considerations, ranks and rethinking, and it has one mistake left in on purpose.
# Maren fetches a potion only when she feels safe, and "safe" means "behind the wall". The way to
# the potions is across the open landing, so fetching one undoes her reason for going. Watch her
# dither, have the cause named, and then ask a better question:
#
#   storyday run skirmish --who Maren
#   storyday check skirmish --days 1
#   storyday run skirmish --who Maren --set "safety check = recent hurt"

title: The Ferry at Dusk
start: Friday 18:00
idle: 2 s

facts:
  safety check: {one of: [exposure, recent hurt]}      # the first word is the default
  boats landed: 0
stats:
  health: {start: 1, range: 0..1}
  charges: {start: 4, range: 0..4}
  potions: {range: 0..1}
  # 1 at the moment of a hit. Drift is per hour, so this is "all of it in 6 seconds".
  shock: {range: 0..1, drift: -1 h / 6 s}

places:
  the landing:
  the wall: {tags: cover}
  the cart: {facts: {flasks: 3}}
  the shallows:
paths:                                     # from the wall to the cart is by way of the landing
  the landing: {the wall: 2 s, the cart: 2 s, the shallows: 6 s}

types:
  raider:
    tags: raider
    place: the shallows
    offstage: yes
    choice: {pick: weighted, within: 0.5}  # any target at least half as good as the best

characters:
  Maren:
    pronouns: she
    tags: defender
    choice:
      rethink: 1 s                         # she looks up from whatever she is doing this often
      inertia: 0.1                         # something new must be this much better,
      commitment: 0.1                      # and this much more again
      commit for: 2 s                      # if she has only just begun
  Tobit: {pronouns: he, tags: defender}
  Gorse: {like: raider, pronouns: he}
  Teasel: {like: raider, pronouns: she}
  Dock: {like: raider, pronouns: he}
  Sedge: {like: raider, pronouns: they}
  Burr: {like: raider, pronouns: he}
  Shrike: {like: raider, pronouns: she, tags: hunter, choice: {pick: best}}

actions:
  # With considerations and no motives, an option's score is its considerations multiplied.
  # There is one option for each foe, so choosing an action and choosing a target are one choice.
  cast a bolt:
    who: Maren
    roles: {foe: people}
    means: [foe is raider, charges >= 1]
    base: 0.7
    considerations:
      still standing: foe.health > 0       # yes is 1 and no is 0
      nearly down: 1 - 0.3 * foe.health
      dangerous: if foe is hunter then 1 else 0.8
    goal:
      at: the landing
      takes: 3 s
      costs: charges -= 1
      effects:
        - if: foe.health > 0
          then:
            - foe.health -= random(0.3, 0.6)
            - if: foe.health <= 0
              then:
                - say $foe goes over backwards, and the river takes $foe.them.
                - foe leaves
      text:
        - $name levels her staff at $foe.
        - Blue fire skips across the water toward $foe.
        - $name says a short, hot word, and means it for $foe.
        - The air between $name and $foe begins to smell of thunder.
      interrupted:
        text: The bolt meant for $foe gutters out on the end of the staff.

  refill the staff:
    who: Maren
    means: charges < 4
    base: 0.45
    considerations:
      running low: quadratic(1 - charges / 4)
    goal:
      at: the wall
      takes: 5 s
      effects: charges = 4                 # all or nothing: a refill broken off is wasted
      text:
        - $name grounds her staff behind the wall and starts the long verse.
        - $name crouches, coaxing light back into the wood.
      interrupted:
        text: The verse breaks off, and the light drains out of the staff.

  take cover:
    who: Maren
    base: 0.9
    considerations:
      wounded: ramp(health, 0.9, 0.3)      # rises from 0 to 1 as health falls from 0.9 to 0.3
      in the open: if place is cover then 0.3 else 1
    goal:
      at: the wall
      takes: 2 s
      text:
        - $name throws herself down behind the wall.
        - $name presses her back to the stones.
        - $name ducks out of sight, breathing hard.
      interrupted:
        text: [$name gathers her feet under her., $name risks a look over the top.]

  fetch a potion:
    who: Maren
    means: [potions == 0, here.flasks > 0]
    considerations:
      wounded: ramp(health, 0.9, 0.4)
      # The first question is about something this very action changes. The second is not.
      safe: >-
        if safety check is exposure then (if place is cover then 1 else 0.2)
        else 1 - 0.8 * shock
    goal:
      at: the cart
      takes: 1 s
      effects: [here.flasks -= 1, potions += 1]
      text:
        - $name digs a flask out of the straw.
        - $name snatches a flask from under the tarpaulin.

  drink a potion:
    who: Maren
    rank: 1                                # above 0.05, it beats any score of a lower rank
    means: potions > 0
    considerations:
      wounded: ramp(health, 0.8, 0.2)
    goal:
      takes: 2 s
      effects: [potions -= 1, health += 0.6]
      text:
        - $name pulls the cork with her teeth and drinks.
        - It tastes of pond and pennies. $name drinks it all.

  watch the river:
    who: defender
    base: 0.05
    goal:
      takes: 6 s
      text: [$name watches the reeds., $name listens for oars.]

  sling a stone:
    who: Tobit
    roles: {foe: people}
    means: foe is raider
    considerations:
      nearly down: 1 - 0.5 * foe.health
    goal:
      takes: 7 s
      effects:
        - if: foe.health > 0 and chance(0.6)
          then:
            - foe.health -= 0.25
            - if: foe.health <= 0
              then:
                - say The stone catches $foe, who sits down in the water and stays there.
                - foe leaves
      text:
        - $name whirls his sling at $foe.
        - $name picks a good round stone for $foe.
        - $name, who only came to work the ferry, lets fly at $foe.
      interrupted: {text: The sling drops from $name’s hand.}

  loose an arrow:
    who: raider
    roles: {mark: people}
    means: mark is defender
    considerations:
      clear shot: if mark.place is cover then 0.4 else 1
      # Most raiders fear the staff. Shrike goes for whoever is bleeding.
      worth the arrow: >-
        if me is hunter then 1 - 0.9 * mark.health
        else if mark is Maren then 1 else 0.6
    goal:
      takes: random(5 s, 8 s)
      effects:
        - if: health > 0 and mark.health > 0 and chance(if mark.place is cover then 0.3 else 0.6)
          then:
            - mark.health -= random(0.1, 0.2)
            - mark.shock = 1
            - if: mark.health > 0
              then: say $name’s arrow finds $mark.
              else:
                - say $mark falls, with $name’s arrow in $mark.their side.
                - mark leaves
      text:
        - $name draws on $mark.
        - $name wades a step closer, sighting on $mark.
        - $name nocks an arrow and looks for $mark.
      interrupted:                         # only falling interrupts a raider
        text: [$name’s bow floats away downstream., $name’s last arrow goes into the sky.]

events:
  the first boat:
    at: day 1 18:00:00
    effects: [Gorse enters, Teasel enters, boats landed += 1]
    text: A boat noses out of the reeds, and two raiders drop into the shallows.
  the second boat:
    at: day 1 18:00:25
    effects: [Dock enters, Sedge enters, boats landed += 1]
    text: A second boat grounds on the gravel.
  the last boat:
    at: day 1 18:00:50
    effects: [Burr enters, Shrike enters, boats landed += 1]
    text: The last boat comes in without a sound. Shrike is standing in the bow.
  the ferry is held:
    when: boats landed == 3 and not any(p in people where p is raider)
    effects: end story
    text: Three empty boats turn slowly in the current. The ferry is held.
  the ferry is lost:
    when: Maren.health <= 0
    effects: end story
    text: The staff rolls to the edge of the landing and goes out. The ferry is lost.
