# An overlord, a goblin and a mislaid crown. Start here:
#
#   storyday run dark-tower --days 3
#   storyday why dark-tower Morvath --at 08:00
#
# Whenever either of them is free, they look at the actions whose `means` hold, add up
# motive × weight for each, and carry out the `goal` of the one that scores highest.
title: A Day in the Dark Tower
start: Monday 06:00

facts:                      # about the world
  crown found: no
stats:                      # about each character
  stamina: {start: 1, range: 0..1, drift: -0.04}
motives:                    # what each character wants; drift is the change per hour
  hunger: {start: 0.3, range: 0..1, drift: 0.06}
  boredom: {start: 0.1, range: 0..1, drift: 0.08}
  tiredness: {range: 0..1, drift: 0.05}
  dominion:
    range: -1..1
    drift: if crown found then 0.05 else 0.02     # a crown goes to the head
relations:                  # one character toward another
  grudge: {start: 0, range: 0..1}

places:
  throne room:
  kitchen: {open: 06:00..21:00, facts: {bread: 0}}
  library: {open: Monday..Friday 09:00..17:00}    # even he does not cross the librarian
paths:
  throne room: {kitchen: 10 min, library: 25 min}

characters:
  Morvath:
    pronouns: he
    motives: {dominion: 0.9}
  Snik:
    pronouns: they
    place: kitchen
    tags: [goblin]
    relations: {grudge: {Morvath: 0.4}}

actions:
  eat:
    means:                                    # whether one can: all must hold
      - here.bread > 0
      - hunger > 0.4
    motives: {hunger: 1.5, dominion: -0.2}    # why one would; lunch is beneath a conqueror
    goal:                                     # what then happens
      at: kitchen
      takes: 45 min
      costs: here.bread -= 1                  # at the start, so two cannot eat the last loaf
      effects: hunger -= 0.6                  # at the end
      text:                                   # the diary varies among these
        - $name sits down to $their bread.
        - $name ${if me is goblin then "eats under the table, where it is safer" else "demands a feast, and is given bread"}.
        - $name ${if me is goblin then "tests a loaf for poison, all the way through" else "shows a loaf no mercy"}.

  search for the crown:
    who: Morvath
    means:
      - stamina > 0.3
      - since(search for the crown) > 3 h
    motives: {dominion: 0.8, boredom: -0.3}   # a negative weight: the bored avoid libraries
    goal:
      at: library
      takes: 2 h
      effects:
        - if: times(search for the crown) == 2     # twice before: third time lucky
          then:
            - crown found = yes
            - say It was behind the atlases all along.
            - lose search for the crown            # what a character can do changes too
            - gain gloat
      text:
        - $name ransacks the library for the Crown of Unending Night, as quietly as he can.
        - $name looks for his crown under C, and then under Hats.
        - $name retraces his steps. He had the crown on when he came in to renew something.

  throw a goblin:
    who: Morvath
    roles: {victim: people here}              # one option for each who could fill the role
    means: victim is goblin
    motives: {boredom: 1}
    goal:
      at: kitchen
      takes: 1 h
      effects:
        - boredom = 0
        - victim.grudge(me) += 0.2
        - lose throw a goblin for 4 h         # his shoulder
      text:
        - $name sees how far $victim will fly.
        - $name throws $victim at the flour bin, best of three.
        - $name throws $victim the length of the kitchen, and has $victim.them pace it out.
        - $name tries $victim underarm.

  gloat:
    locked: yes                               # nobody has it until an effect grants it
    motives: {dominion: 1}
    goal:
      at: throne room
      effects: dominion -= 0.3
      text:
        - $name gloats, with pauses for the echo.
        - $name tries the crown at a slight angle, and laughs until the bats leave.
        - $name explains his whole plan to the empty throne room.

  brood:
    who: Morvath
    base: 0.3                                 # no motives: what he does when nothing beats 0.3
    goal:
      at: throne room
      takes: 1 h
      text:
        - $name broods on his throne.
        - $name broods upon the fools who laughed at him, in alphabetical order.
        - $name broods at the window, where the draught does something for his cloak.
        - $name steeples his fingers and broods.

  bake:
    who: goblin                               # a name or a tag
    means: here.bread < 2
    base: 0.8
    goal:
      at: kitchen
      takes: 2 h
      effects: here.bread += 2
      text:
        - $name bakes two loaves. $They ${has|have} been told to call them Loaves of Despair.
        - $name climbs on a bucket and kneads, thinking of someone in particular.
        - $name bakes. It is the only thing in the tower that ever rises up.

  scrub pots:
    who: goblin
    base: 0.7
    goal:
      at: kitchen
      takes: 90 min
      text:
        - $name scrubs the pots.
        - $name scrubs the big cauldron from the inside.
        - $name scrubs at something in a saucepan until it lets go.
        - $name scrubs pots, humming the goblin anthem, which is mostly about pots.

  plot revenge:
    who: goblin
    motives: {grudge(Morvath): 0.6, boredom: 0.4}     # each throw brings this nearer to 0.7
    goal:                                             # no `at`: wherever they happen to be
      takes: 1 h
      effects: boredom -= 0.4
      text:
        - $name plots revenge. So far $they ${has|have} the speech.
        - $name draws a catapult in the flour, with a seat in a larger size.
        - $name adds a line to the list $they ${keeps|keep} behind the mangle.

  sleep:
    hours: 21:00..05:00                       # when it may start
    base: 0.5
    motives: {tiredness: 1}
    goal:
      takes: until 06:00
      during: {tiredness: -0.12, stamina: 0.15, hunger: 0.02}     # in place of the usual drift
      text:
        - $name ${if me is goblin then "curls up in the proving drawer" else "does not sleep, but waits, with his eyes shut, snoring"}.
        - $name ${if me is goblin then "goes to sleep under a tea towel" else "sleeps the sleep of the unjust, which is excellent"}.
        - $name falls asleep and dreams of ${if me is goblin then "being too heavy to lift" else "a world in chains, and of an exam"}.
