# Four neighbours hold a mill against the drowned, who come up out of the millpond until dawn.
#
# It teaches channels and fuzzy rules. Each survivor has a `body`, which fights, runs or rests, and
# a `voice`, which goes on talking whatever the body is doing. How readily one runs depends on the
# numbers in the room and on cowardice:
#
#   storyday why siege Osric --at 05:06
#   storyday why siege Osric --at 05:02 --channel voice
#   storyday run siege --set "Osric.cowardice = 0"

title: The Mill Before Dawn
start: Sunday 05:00
idle: 2 min

facts:
  drowned: {range: 0..20}                  # how many are on their feet
  front: the yard                          # and where
stats:
  cowardice: {start: 0.5, range: 0..1}
motives:
  dread: {start: 0.2, range: 0..1, drift: if drowned > 0 and place is front then 2.5 else -1}
  # Silence wears on them. Speaking spends this, so nobody talks without pause.
  need to talk: {start: 0.3, range: 0..1, drift: 5}

places:
  the yard:
  the grinding floor:
  the loft:
paths:
  the grinding floor: {the yard: 1 min, the loft: 1 min}

choice:
  rethink: 1 min                           # look up from the fight every minute,
  inertia: 0.1                             # but do not drop it for something barely better
  channels:
    voice:                                 # talk need not be the best thing to say, only a good one
      pick: weighted
      within: 0.6
      rethink: never

characters:
  Hanne: {pronouns: she, stats: {cowardice: 0.1}}
  Jory: {pronouns: they, stats: {cowardice: 0.4}, motives: {need to talk: 0.6}}
  Mabel: {pronouns: she, stats: {cowardice: 0.6}, motives: {need to talk: 0}}
  Osric: {pronouns: he, stats: {cowardice: 0.9}, motives: {need to talk: 0.45}}

actions:
  # The body.

  fight:
    means: drowned > 0
    base: 0.5
    goal:
      at: front
      takes: 4 min
      stop when: drowned == 0 or here is not front
      effects:
        - if: chance(0.6)
          then: drowned -= 1
      text:
        - $name lays about $them with a flour shovel.
        - $name swings a sack hook at something that used to be a bargeman.
        - $name shoves back a wet, patient shape.
        - $name finds a use for the miller’s good chair.
        - $name stamps on the fingers coming over the sill.
        - $name heaves a sack of barley at the nearest.
        - $name keeps one off with a rake, at the very end of the handle.
        - $name hits something, and it gives like wet bread.
        - $name begs an old neighbour’s pardon, and knocks him down.
      interrupted:
        text: [$name’s nerve goes., $name counts them again and backs away.]

  flee:
    means: drowned > 0
    considerations:
      # A fuzzy rule: run if (outnumbered AND a coward) OR terrified. `ramp` says how true each
      # part is, from 0 to 1; `min` is AND, and `max` is OR. Each friend at the front makes up for
      # one of the drowned, so when one runs the rest are likelier to.
      losing heart: >-
        max(min(ramp(drowned - count(p in people where p.place is front), 1, 6), cowardice),
            ramp(dread, 0.7, 1))
    goal:
      at: the loft
      takes: 30 min
      stop when: drowned == 0
      text:
        - $name tumbles into the loft and gets behind the sacks.
        - $name reaches the loft, and stands there shaking.
        - $name makes the loft with one shoe.
      interrupted:
        text:
          - $name takes a long breath, and a mallet.
          - $name cannot bear the sound of the others managing.

  keep watch:
    base: 0.15
    goal:
      takes: 15 min
      text:
        - $name watches the east for any paleness.
        - $name listens to the wheel turning, with no water let on.
        - $name wipes $their hands, and wipes them again.
        - $name picks pondweed out of $their collar.
        - $name counts heads, and counts again to be sure they are all dry.
      interrupted:
        text:
          - $name has heard something.
          - $name smells the pond again.
          - $name swears, and looks round for something heavy.

  # The voice. An action on a side channel has no `at`: it happens wherever the body is.

  rally:
    channel: voice
    roles: {friend: people here}
    means: [need to talk > 0.6, doing is fight]
    motives: {need to talk: 1}
    considerations:
      brave: 1 - cowardice
      needs it: 0.5 + friend.dread
    goal:
      takes: 2 min
      costs: need to talk = 0
      effects: friend.dread -= 0.2
      text:
        - “On your left, $friend! Your other left!”
        - “They’re slow, $friend. Be less slow.”
        - “Stay by me, $friend,” says $name, between swings.

  bicker:
    channel: voice
    roles: {friend: people here}
    means: need to talk > 0.6
    motives: {need to talk: 0.5}
    goal:
      takes: 2 min
      costs: need to talk = 0
      text:
        - “You said you’d mended that sluice, $friend,” says $name.
        - $name would like $friend to know whose idea the mill was.
        - “If we live, $friend,” says $name, “I want my ladder back.”
        - $name asks whether $friend could possibly breathe more quietly.
        - “That one’s wearing your hat, $friend,” says $name.
        - $name reminds $friend who said it would be a quiet night.
        - “Is that your cousin, $friend? He has the family walk.”

  pray:
    channel: voice
    means: need to talk > 0.6
    motives: {dread: 0.5, cowardice: 0.3}
    goal:
      takes: 2 min
      costs: need to talk = 0
      effects: dread -= 0.1
      text:
        - $name gets through most of a psalm.
        - $name promises several saints the same candle.
        - $name says grace, it being the only prayer that comes.
        - $name starts on the names of the apostles, and gets to nine.

events:
  the first of them:
    at: 05:00
    effects: drowned += 4
    text: The millpond stirs. Four of the drowned walk up into the yard, streaming weed.
  the bank gives:
    at: 05:06
    effects: drowned += 7
    text: The bank gives way, and seven more come through the gap.
  the wheel turns:
    at: 05:20
    effects: [front = the grinding floor, drowned += 2]
    text: The wheel groans round, and brings them in by the grinding floor, two the stronger.
  dawn:
    at: 05:40
    effects: end story
    text: A cock crows. Whatever is still standing in the wet turns, and wades home.
