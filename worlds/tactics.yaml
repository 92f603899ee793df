# Three wardens hold a ruined courtyard against four raiders, in turns, on a grid.
#
# Every ability has a role `tile`, so a unit weighs each ability on each tile in range, and one
# choice settles where to stand, what to do and to whom. In the desk, the map (8) draws the scores.
#
#   storyday play tactics
#   storyday why tactics Isolde --at 06:02
#
# A step is a minute, so `distance` counts steps, round any walls. A round is a minute too. Moves
# and blows are `costs`, which run at once, so each unit sees what those before it have done.

title: The Courtyard

facts:
  held: no
stats:
  side: {one of: [wardens, raiders]}
  health: {start: 10, range: 0..10}
  firepots: {range: 0..2}

map:
  step: 1 min
  key: {".": floor, "o": cover}
  rows:
  #    ABCDEFGHIJKL
    - "....#......."
    - ".o..#..o...."
    - "..........o."
    - "...o........"
    - "....#..o...."
    - "....#......."

types:
  raider: {stats: {side: raiders, health: 7}}

characters:
  Isolde: {pronouns: she, place: A3, tags: archer, stats: {firepots: 2}}
  Bram: {pronouns: he, place: C3, tags: fighter}
  Wynn: {pronouns: they, place: A5, tags: archer}
  Gorse: {like: raider, pronouns: he, place: K2, tags: fighter}
  Teasel: {like: raider, pronouns: she, place: K4, tags: fighter}
  Dock: {like: raider, pronouns: he, place: L3, tags: fighter}
  Sedge: {like: raider, pronouns: they, place: L5, tags: archer}

actions:

  # ---- Every ability on every tile in range -----------------------------------------------------

  strike:
    who: fighter
    roles:
      tile: &in-reach >-
        places where distance(me, tile) <= 2 and not any(p in people where p.place is tile)
      foe: &enemy people where foe.side is not side and foe.health > 0
    means: distance(tile, foe) == 1
    considerations:
      nearly down: 1 - 0.04 * foe.health
      in cover: &shelter if tile is cover then 1 else 0.8
    goal:
      takes: 1 min
      costs:
        - move me to tile
        - foe.health -= roll(2, 4)
      text:
        - $name, at $tile, swings at $foe.
        - $name lunges at $foe from $tile.

  shoot:
    who: archer
    roles: {tile: *in-reach, foe: *enemy}
    means: 2 <= distance(tile, foe) <= 5
    considerations:
      nearly down: 1 - 0.04 * foe.health
      in cover: *shelter
      out of reach: ramp(min(distance(tile, p) for p in people where p.side is not side), 0, 4)
    goal:
      takes: 1 min
      costs:
        - move me to tile
        - foe.health -= roll(1, 3) - (if foe.place is cover then 1 else 0)
      text:
        - $name looses an arrow at $foe from $tile.
        - $name, at $tile, takes aim at $foe.

  # ---- An area effect scores whom it would catch ------------------------------------------------
  # It burns the tile and the four beside it. A foe counts for it, and a friend doubly against.

  throw a firepot:
    roles: {tile: "places where 2 <= distance(me, tile) <= 6"}
    means:
      - firepots > 0
      - any(p in people where p.side is not side and distance(p, tile) <= 1)
    base: >-
      sum(if p.side is side then -0.8 else 0.4 for p in people where distance(p, tile) <= 1)
    goal:
      takes: 1 min
      costs:
        - firepots -= 1
        - for each: foe in people where distance(foe, tile) <= 1
          do: foe.health -= 4
      text: >-
        $name lobs a firepot at $tile, and catches
        ${list(p in people where distance(p, tile) <= 1)}.

  # ---- An influence map is one expression -------------------------------------------------------
  # Each unit's strength spreads over the map, fading with distance. A foe's counts against.

  fall back:
    roles: {tile: *in-reach}
    means: 0 < health <= 4 and times(fall back) < 2
    base: >-
      0.6 + 0.03 * sum((if p.side is side then p.health else -p.health) / (1 + distance(p, tile))
      for p in people)
    goal:
      takes: 1 min
      costs: [move me to tile, health += 2]
      text: $name falls back to $tile, and binds a wound.

  advance:                  # when there is nothing better to do
    roles: {tile: *in-reach}
    means: any(p in people where p.side is not side)
    base: 0.2 - 0.01 * min(distance(tile, p) for p in people where p.side is not side)
    goal:
      takes: 1 min
      costs: move me to tile
      text: $name moves up to $tile.

events:
  the fallen:               # at the end of the round, so the dying get a last blow
    when: any(p in people where p.health == 0)
    effects:
      for each: unit in people where unit.health == 0
      do: [say $unit falls., unit leaves]
    text: ""
  the end:
    when: >-
      all(p in people where p.side is wardens) or all(p in people where p.side is raiders)
    effects:
      - held = any(p in people where p.side is wardens)
      - say The courtyard is ${if held then "held" else "lost"}.
      - end story
    text: ""
