# Sir Ambrose Gault, the mustard king, knows something about everyone who is snowed in with him.
#   storyday run mystery --days 2 --who Quill --format chapter     # the puzzle
#   storyday run mystery --days 2                                  # the solution
#   storyday play mystery --as Quill                               # the game
# Nothing here says who does it, where, with what, or who is blamed. The guilty and the innocent use
# the same actions in the same words, so a witness cannot tell which they have seen.
title: The Last of the Mustard
include: [daily life, company]
start: Saturday 17:00
choice: {pick: weighted, within: 0.7}
untold: [journeys, setbacks, plans, waiting, news]

facts:
  killer: nobody
  victim: nobody
  weapon: nothing
  scene: nowhere
  time of death: "00:00"
  alarm: no
  accused: nobody

stats:
  bedroom: upstairs
  haunt: the drawing room
  cunning: 0.5
  questioner: nobody
  borrowed: nothing         # from here on, the clues
  closeted: nowhere
  stained: no
  changed: no
  alibi: nowhere
  vouched for: no
  ashamed: no

relations:
  fear: {range: 0..1}
  liking: 0

places:
  the drawing room: {tags: downstairs, facts: {visits: 0}}
  the dining room: {tags: [downstairs, food]}
  the pantry: {tags: downstairs}
  the study: {tags: [downstairs, quiet, nook]}
  the library: {tags: [downstairs, quiet, nook]}
  the conservatory: {tags: [downstairs, quiet, nook]}
  the billiard room: {tags: [downstairs, quiet, nook]}
  the hall:
  upstairs: {private: yes}
  Lavinia's room: {private: yes, tags: nook, facts: {owner: Lavinia}}
  Rollo's room: {private: yes, tags: nook, facts: {owner: Rollo}}
  Dr Munt's room: {private: yes, tags: nook, facts: {owner: Dr Munt}}
  Enid's room: {private: yes, tags: nook, facts: {owner: Enid}}
  Hobday's room: {private: yes, tags: nook, facts: {owner: Hobday}}

paths:
  the hall:
    the drawing room: 1 min
    the dining room: 1 min
    the pantry: 1 min
    the study: 1 min
    the library: 1 min
    the conservatory: 1 min
    the billiard room: 1 min
    upstairs: 2 min
    Lavinia's room: 2 min
    Rollo's room: 2 min
    Dr Munt's room: 2 min
    Enid's room: 2 min
    Hobday's room: 2 min

things:
  the poker: {place: the drawing room}
  the paper knife: {place: the library}
  the twine: {place: the conservatory}
  the pestle: {place: the pantry}

secrets:
  the tenor: {text: Lavinia has another husband in Leeds, facts: {keeper: Lavinia}}
  the cheques: {text: Rollo has been signing his uncle's cheques, facts: {keeper: Rollo}}
  the diploma: {text: Dr Munt is qualified only for horses, facts: {keeper: Dr Munt}}
  the recipe: {text: Enid has sold the recipe to the French, facts: {keeper: Enid}}
  the claret: {text: Hobday has been topping up the claret with tea, facts: {keeper: Hobday}}

beliefs:                    # whatever is not here, everyone knows
  killer: {text: $killer did it}
  weapon: {text: it was done with $weapon}
  time of death: {text: it was done at $time of death}
  borrowed: {text: $subject took $subject.borrowed}
  changed: {text: $subject has put a sleeve to soak}
  alibi: {text: $subject was in $subject.alibi at the time}
  vouched for: {text: $subject was in company at the time}
  ashamed: {text: $subject was stealing at the time}
  cunning:
  fear:
  victim: {text: $victim is dead, on sight: here is scene}
  scene: {text: the body is in $scene, on sight: here is scene}
  closeted:
    text: $subject was shut up with Sir Ambrose in $subject.closeted
    on sight: here is scene and subject.closeted is scene
  stained:
    text: $subject had something red on one cuff
    on sight: subject.stained and not subject.changed
  the poker: {on sight: subject is not weapon}              # once it is used, it is kept hidden
  the pestle: {on sight: subject is not weapon}
  the paper knife: {on sight: subject is not weapon}
  the twine: {on sight: subject is not weapon}

characters:
  Lavinia: {tags: suspect, pronouns: she, stats: {bedroom: Lavinia's room, haunt: the conservatory}}
  Rollo: {tags: suspect, pronouns: he, stats: {bedroom: Rollo's room, haunt: the billiard room}}
  Dr Munt: {tags: suspect, pronouns: he, stats: {bedroom: Dr Munt's room}}
  Enid: {tags: suspect, pronouns: she, stats: {bedroom: Enid's room, haunt: the library}}
  Hobday: {tags: suspect, pronouns: he, stats: {bedroom: Hobday's room, haunt: the pantry}}
  Ambrose: {called: Sir Ambrose, pronouns: he, stats: {haunt: the study}, personality: {talk: 0}}
  Quill: {called: Miss Quill, pronouns: she, choice: {pick: best, ties: random}}

definitions:
  the feared: p in people where p is not suspect and fear(p) > 0.3
  the dreaded: p in people where p is not suspect and fear(p) > 0.6
  the detective: p in people where p is not suspect and p is questioner
  listeners: p in people here where p is questioner or p.doing is leisure
  things in hand: t in things where t.holder is me
  hiding places: r in places where r is nook and r is not scene
  unobserved: count(people here) == 0
  within reach(x): x.place is downstairs and approachable(x)
  cornered(x): x.place is quiet and not any(p in people where p is not x and p.place is x.place)
  fair game(x, hearer): >-  # tales are told of the disliked, behind their backs or to Miss Quill
    x is suspect and liking(x) < 0.5 and (hearer is questioner or x.place is not here)

every action:
  step: never               # a plan has only those that say `step: only` or `step: also`

actions:

  # ---- The house. The kits' actions are retimed or left out. ------------------------------------

  sleep:
    hours: 23:30..05:00
    means: questioner is nobody
    rank: 1
    goal: {at: bedroom, takes: until 07:57, text: ""}

  eat:
    hours: [08:00..08:10, 19:30..19:40]
    rank: 1
    goal: {takes: "roll(40, 50)", text: ""}

  talk:
    means: [victim is nobody, loneliness > 0.5, since(talk) > 4 h, friend is not Ambrose]
    goal: {takes: 20 min}

  pass the time:            # the desperate bide theirs
    base: if time in 20:45..23:30 and any(p in people where fear(p) > 0.6) then 0.65 else 0.1
    goal: {takes: 4 min}

  wash: no
  rest: no
  potter: no
  seek company: no
  confide: no
  tease: no
  daydream: no
  gossip: no

  keep busy:
    tags: [leisure]
    roles: {room: places where room is quiet or room is haunt or room is the drawing room}
    means: [not alarm, room is not scene]
    base: (if room is haunt then 0.44 else 0.33) - 0.1 * times(keep busy, room)
    goal:
      at: room
      takes: roll(35 min, 80 min)
      costs: room.visits += 1
      retell: never         # no line is heard twice
      thought:
        - It is a house in which everybody seems to be listening.
        - Even the wallpaper is mustard.
        - The snow is over the sundial now.
        - A door closes somewhere, rather carefully.
        - It is going to be a long evening.
        - when: room is quiet and room.visits > 5
          text: Everybody seems to have been in $room tonight.
      text:
        - when: room is the library
          text:
            - $name takes down a book in the library, and finds it is a box of cigars.
            - $name reads some sermons that were bought by the yard.
            - $name looks up the trains to London, for the pleasure of it.
        - when: room is the study
          text:
            - $name looks over the study wall, where the mustard calendars go back to 1902.
            - $name taps the study barometer. It falls off the wall.
            - $name tries the study telephone, and listens for a while to nothing.
        - when: room is the conservatory
          text:
            - $name stands about in the conservatory, like something potted.
            - $name picks the dead leaves off a palm until it is a pole.
            - $name rubs a hole in the conservatory frost. There is more snow behind it.
        - when: room is the billiard room
          text:
            - $name pots the red, which was not the idea.
            - $name chalks a cue for much longer than it needs.
            - $name lays out a patience on the billiard table, and cheats.
        - when: room is the pantry
          text:
            - $name irons Friday's paper.
            - $name breathes on the fish knives.
        - when: room is the drawing room
          text:
            - $name finds the warm part of the drawing room, and keeps it.
            - $name forces a piece of sky into the jigsaw.
            - $name tries the wireless, and gets Oslo.

  wait for news:
    tags: [leisure]
    who: suspect
    means: alarm
    base: 0.3
    goal:
      at: if haunt is scene then the drawing room else haunt
      takes: 90 min
      text: ""

  pilfer:                   # the innocent have things to hide too
    who: suspect
    once: yes
    means: [not alarm, place is quiet, unobserved, hour >= 20]
    base: 0.62
    goal:
      takes: 80 min
      unseen: yes
      stop when: not unobserved
      text:
        - $name goes through $here drawers.
        - $name prices the ornaments in $here.

  spill something:          # and stains on their cuffs
    who: suspect
    means:
      - not alarm and not stained and hour >= 20 and unobserved
      - truly(count(p in people where p.stained) < 2)
    base: 0.5
    goal:
      takes: 2 min
      unseen: yes
      effects: stained = yes
      text:
        - $name upsets the red ink.
        - $name has a nosebleed.
        - $name pours a glass of port, partly up one sleeve.

  # ---- The motive, and what it may make someone want. -------------------------------------------

  threaten:
    who: Ambrose
    roles: {sin: secrets where sin.keeper.place is downstairs and sin.keeper.doing is not eat}
    means: [sin.keeper.fear(me) == 0, since(threaten) > 25 min]
    base: 0.8
    goal:
      at: sin.keeper.place
      takes: 5 min
      costs:
        - sin.keeper.fear(me) = random(0.4, 1)
        - for each: p in people here
          do: p learns sin
      text:
        - $name remarks, to $here at large, that $sin. He will be seeing his solicitor.
        - $name has had a letter, and reads it out with expression. It says that $sin.
        - $name wonders aloud what the police would say if they knew that $sin.
        - $name tells $sin.keeper a funny story. The point of it is that $sin.
        - $name lets it be known that $sin, and that the road will be open by Monday.

  beg for mercy:
    roles: {foe: the feared}
    hours: 17:00..20:40
    means: within reach(foe)
    motives: {fear(foe): if foe.place is place and place is quiet then 2 else 0.5}
    goal:
      achieve: times(plead, foe) > 0
      within: 1 h

  do murder:
    roles: {foe: the dreaded}
    hours: 20:45..23:30
    means: within reach(foe)
    base: 0.5 - 0.6 * cunning * count(p in people where p is not foe and p.place is foe.place)
    motives: {fear(foe): 1}
    goal:
      achieve: victim is foe
      within: 1 h
      text:
        - It comes to $name how restful the house would be without $foe.
        - $name thinks of something that would answer, and is surprised not to be more shocked.
        - $name has looked at it every way, and every way has $foe in it.
        - $name reflects that $foe is seventy, and has had a good deal of pleasure.

  cover my tracks:
    means: killer is me
    rank: 3
    base: 1
    goal:
      achieve: [weapon.holder is not me, changed or not stained]

  # ---- Steps. Each says what it needs and what it does, and nothing of what comes next. ---------

  borrow:
    who: suspect
    step: also
    roles: {item: things where item.holder is nobody}
    means: [not alarm, victim is nobody, not any(things in hand)]
    base: if times(borrow) == 0 and item.place is place then 0.4 else -1
    effort: 1 min + 10 min * cunning * count(people here) + 30 min * times(take aside)
    goal:
      at: item.place
      takes: 1 min
      costs: [item.holder = me, borrowed = item]
      text:
        - $name takes $item, muttering about a stuck window.
        - $name needs $item for a moment.
        - $name picks up $item, and absently keeps it.
        - $name has been hunting for $item all day.

  put down:
    roles: {item: things in hand}
    means: [not alarm, since(borrow) > 20 min, place is downstairs]
    base: 0.45
    goal:
      takes: 1 min
      unseen: yes
      costs: item.holder = nobody
      text: $name leaves $item in $here.

  take aside:
    step: only
    roles: {foe: the feared, room: places where room is quiet}
    means: [not alarm, foe.place is downstairs, not any(p in people where p.place is room)]
    effort: 20 min + (if room is haunt then 0 else 1) + foe.times(keep busy, room)
    goal:
      at: foe.place
      takes: 2 min
      joins: {foe: always}
      effects: [closeted = room, move foe to room, move me to room]
      text:
        - $name would like a word with $foe, in $room. They go out together.
        - $name murmurs that there is something $foe should see in $room, and holds the door.
        - $name asks $foe for five minutes in $room. $foe says three, and leads the way.

  plead:
    step: only
    roles: {foe: the feared}
    means: [not alarm, cornered(foe)]
    goal:
      at: foe.place
      takes: 10 min
      joins: {foe: always}
      effects: fear(foe) += random(-0.2, 0.2)
      text:
        - $name appeals to $foe's better nature. They both wait for it.
        - $name begs $foe to think again. He does, and enjoys it just as much.
        - $name reminds $foe of all the years. $foe has them written down.
        - $name weeps. $foe moves a paper out of the wet.

  strike:
    step: only
    roles: {foe: the dreaded, item: things in hand}
    means: [not alarm, cornered(foe)]
    goal:
      at: foe.place
      takes: 1 min
      joins: {foe: always}
      unseen: yes
      effects:
        - killer = me
        - victim = foe
        - weapon = item
        - scene = here
        - time of death = time
        - closeted = here
        - stained = stained or cunning < 0.4
        - changed = no
        - foe leaves
      text:
        - $foe turns his back to look at the snow, and $name kills him with $item.
        - $foe asks what $name wants with $item. It is the last thing he finds out.
        - $name shuts $here door, and kills $foe with $item. It is quicker than carving.

  hide:
    step: only
    locked: yes
    roles: {item: things in hand, room: hiding places}
    means: questioner is nobody
    effort: >-              # the simple use their own room, and the cunning an enemy's
      if room.owner is me then 2 h * cunning
      else if room.owner is nobody then 30 min
      else 30 min * (1 - cunning + liking(room.owner))
    goal:
      at: room
      takes: 3 min
      unseen: yes
      effects: item.place = room
      text:
        - $name hides $item in $room.
        - {when: room.owner is me, text: $name hides $item in $their own room.}

  change:
    step: also
    means: [questioner is nobody, stained, not changed]
    base: 0.25
    goal:
      at: bedroom
      takes: 5 min
      effects: changed = yes
      text: $name puts a sleeve to soak.

  look for him:             # once he is missed
    who: suspect
    roles:
      room: places where room is quiet and times(look for him, room) == 0
    means:
      - not alarm and killer is not me
      - truly(victim is not nobody and killer.since(strike) > 30 min)
    base: 0.8
    goal: {at: room, takes: 2 min, text: ""}

  raise the alarm:
    means: [not alarm, victim is not nobody, killer is not me]
    rank: 3
    base: 1
    goal:
      takes: 1 min
      effects:
        - alarm = yes
        - for each: p in people
          do: [tell p about victim, tell p about scene, interrupt p]
      text:
        - $name begs $victim's pardon for disturbing him, and then looks again.
        - $name finds $victim on $scene floor, not complaining of anything.

  # ---- Talk. All who are questioned want the same thing, and for most the truth will do. --------

  clear my name:
    roles: {friend: the detective}
    base: 9
    goal:
      achieve:
        - times(give an alibi) > 0
        - friend.thinks(alibi) is not scene
        - not ashamed or friend.thinks(alibi) is not alibi

  give an alibi:
    step: only
    roles: {friend: the detective, room: places}
    means: [alarm, "room in (alibi, haunt, bedroom)"]
    effort: if room is alibi then 1 else if room is haunt then 2 + 4 * cunning else 5
    goal:
      takes: 4 min
      effects:
        - tell friend that alibi = room
        - for each: p in people where room is alibi and thinks(p.alibi) is room
          do:
            - tell friend about p.alibi
            - tell friend about p.vouched for
            - tell friend about vouched for
      text: >-
        $name says that $they ${was|were} ${if room is bedroom then "upstairs" else "in $room"},
        ${if room is alibi and vouched for
        then "with ${list(p in people where thinks(p.alibi) is room)}" else "alone"}.

  shift the blame:
    roles: {friend: the detective, dupe: people where dupe is suspect}
    once: yes
    means:
      - killer is me
      - liking(dupe) <= min(liking(p) for p in people where p is suspect)
    base: 6 * cunning
    goal:
      achieve: friend.thinks(dupe.stained or dupe.closeted is scene)

  mention the secret:
    who: suspect
    roles:
      friend: listeners
      sin: secrets where knows(sin) and not friend.knows(sin) and sin.keeper is not me
    means: friend is questioner or (sin.keeper.place is not here and times(mention the secret) < 1)
    base: if friend is questioner then 2 else 0.3
    goal:
      takes: 5 min
      effects: tell friend about sin
      text:
        - $name is not one to talk, but feels $friend should know that $sin.
        - $name supposes that $friend has heard that $sin. No? Then please forget it.
        - $name tells $friend, with every sign of reluctance, that $sin.

  mention the weapon:
    who: suspect
    roles:
      friend: listeners
      other: people where fair game(other, friend)
    means: [alarm, other.borrowed is not nothing, friend.thinks(other.borrowed) is nothing]
    base: if friend is questioner then 2 else 0.3
    goal:
      takes: 5 min
      effects: tell friend about other.borrowed
      text:
        - $name asks $friend what $other can have wanted with ${thinks(other.borrowed)}.
        - $name assures $friend that $other had every right to take ${thinks(other.borrowed)}.

  mention the word:         # from one who does not believe it, this and the next are lies
    who: suspect
    step: also
    roles:
      friend: listeners
      other: people where fair game(other, friend)
    means: [alarm, friend.thinks(other.closeted) is not scene]
    effort: 8 min * (1 - cunning) + 2 min
    base: if other.closeted is not scene then -1 else if friend is questioner then 2 else 0.3
    goal:
      takes: 5 min
      effects: tell friend that other.closeted = scene
      text:
        - $name tells $friend that $other was shut up in $scene with $victim.
        - $name asks $friend whether $other has mentioned being in $scene with $victim.

  mention the stain:
    who: suspect
    step: also
    roles:
      friend: listeners
      other: people where fair game(other, friend)
    means: [alarm, not friend.thinks(other.stained)]
    base: if not other.stained then -1 else if friend is questioner then 2 else 0.3
    goal:
      takes: 5 min
      effects: tell friend that other.stained = yes
      text:
        - $name tells $friend that there was something red on $other's cuff.
        - $name hates to say it to $friend, but $other was going about with a wet, dark sleeve.

  have done:
    means: questioner is not nobody
    base: 1.2
    goal: {takes: 30 min, effects: questioner = nobody, text: ""}

  # ---- The inquiry. There is not time for everything, and she has only her beliefs to go on. ----

  examine the body:
    who: Quill
    means: [alarm, weapon is nothing]
    base: 2
    goal:
      at: scene
      takes: 20 min
      costs: [find out weapon, find out time of death]
      thought: >-
        She had been in $alibi at the time,
        ${if vouched for then "with ${list(p in people where p.alibi is alibi)}" else "by herself"}.
      text:
        - when: weapon is the poker
          text: >-
            $name kneels by $victim. His watch stopped as he fell, at $time of death.
            There is soot in the wound, and $weapon is not to be found.
        - when: weapon is the pestle
          text: >-
            $name kneels by $victim. There is mustard in the wound, and $weapon is not to be found.
            He broke his watch in falling, at $time of death.
        - when: weapon is the twine
          text: >-
            $name kneels by $victim, who has been tied up like a dahlia. The rest of $weapon is
            not to be found. His watch stopped in the struggle, at $time of death.
        - when: weapon is the paper knife
          text: >-
            $name kneels by $victim, who has been opened like a letter. $Weapon is not to be found.
            His watch stopped as he fell, at $time of death.

  notice a cuff:
    who: Quill
    roles: {other: people where other.stained and source(other.stained) is me}
    means:
      - times(notice a cuff, other) == 0
      - times(search, other.bedroom) == 0
    base: 3
    goal:
      takes: 1 min
      text: ""
      thought:
        - $other's cuff was red.
        - What is on $other's sleeve?

  question:
    who: Quill
    roles:
      witness: people where witness is suspect and times(question, witness) == 0
    hours: [Saturday 20:00..23:10, Sunday 08:30..12:00]
    means: [weapon is not nothing, witness.place is downstairs, witness.doing is not eat]
    base: if witness.vouched for then 0.8 else 1
    goal:
      at: witness.place
      takes: 90 min
      costs: [witness.questioner = me, interrupt witness]
      stop when: witness.questioner is nobody
      text:
        - $name asks $witness to sit up straight and account for $witness.themselves.
        - $name tells $witness that she is not angry. She only wants to know who was where.
        - $name looks at $witness over her spectacles, mentions the watch, and waits.
        - $name gives $witness her wool to hold, and comes round by degrees to the murder.
        - $name asks whether $witness has anything to share with the rest of us.

  search:
    who: Quill
    roles: {room: hiding places}
    hours: [Saturday 20:00..23:10, Sunday 08:30..12:00]
    means:
      - weapon is not nothing
      - times(search, room) == 0
    base: if room.owner is nobody or room.owner.vouched for then 0.6 else 0.85
    goal:
      at: room
      takes: 50 min
      costs:
        - if: weapon.place is room
          then:
            - find out weapon.place
            - say Pushed well down behind the radiator is $weapon.
          else:
            say:
              - Behind the radiator is only fluff.
              - $Weapon is not there.
        - if: >-            # a sleeve is in the basin, or she has been told of a stain that is not
            room is not quiet
            and (if room.owner.stained then room.owner.changed else thinks(room.owner.stained))
          then:
            - find out room.owner.stained
            - say:
                - Every cuff is spotless, so someone has been telling tales.
                - when: room.owner.stained
                  text: A sleeve is soaking in the basin, and the water is pink.
      text:
        - $name goes through $room as she once went through lockers.
        - $name takes $room apart and leaves it tidier.
        - $name holds an inspection of $room.

  press:
    who: Quill
    roles:
      witness: people where times(question, witness) > times(press, witness)
    hours: [Saturday 20:00..23:10, Sunday 08:30..12:00]
    means: [witness.place is downstairs, not witness.vouched for]
    base: >-
      if witness.alibi is witness.bedroom
      or any(p in people where p is not witness and p.alibi is witness.alibi) then 1.1 else 0.5
    goal:
      at: witness.place
      takes: 30 min
      joins: {witness: always}
      costs:
        if: witness.ashamed
        then:
          - witness tells me about witness.alibi
          - witness tells me about witness.ashamed
          - say It all comes out. $witness was in $witness.alibi, stealing.
        else:
          say:
            - $witness thinks again, and it comes out the same.
            - $witness will not budge.
      text: $name invites $witness to think again about where $witness.they ${was|were}.

  accuse:
    who: Quill
    roles: {culprit: people where culprit is suspect}
    hours: Sunday 08:30..15:00
    means: weapon is not nothing
    base: >-                # a line to each clue
      0.3 + 0.04 * (
      3 * misled(culprit)
      + (if culprit.stained then 3.2 else 0)
      + (if culprit.borrowed is weapon then 2.5 else 0)
      + (if culprit.closeted is scene then 2.6 else 0)
      + (if weapon.place is culprit.bedroom then 4 else 0)
      + (if any(s in secrets where s.keeper is culprit and knows(s)) then 1 else 0)
      + (if culprit.vouched for or culprit.ashamed then -6
      else if culprit.alibi is nowhere then 0
      else 0.4 + 1.3 * count(p in people where p is not culprit and p.alibi is culprit.alibi)))
    goal:
      at: the drawing room
      takes: 20 min
      costs:
        for each: p in people
        do: [move p to here, p.questioner = me, p must have done]
      effects:
        - for each: s in secrets where s.keeper is culprit and knows(s)
          do: say ‘It appears that $s,’ she says, ‘and Sir Ambrose knew it.’
        - if: thinks(culprit.borrowed is weapon)
          then: say ‘I know who took $weapon.’
        - if: thinks(culprit.closeted is scene)
          then: say ‘One of you was in $scene.’
        - if: thinks(culprit.stained)
          then: say She mentions cuffs. Hands go into pockets.
        - if: misled(culprit) > 0
          then: say She is sorry to say that she has been told a fib.
        - if: thinks(weapon.place) is culprit.bedroom
          then: say ‘It is always the radiator.’
        - say She takes off her spectacles. ‘Stand up, $culprit.’
        - accused = culprit
      text: $name has sent for them all. She waits until the drawing room is silent.

events:
  the curtain rises:
    at: day 1 17:00
    effects:                # the same people, but not always of the same mind
      - for each: s in secrets
        do: [Ambrose learns s, s.keeper learns s]
      - for each: p in people
        do:
          - p.cunning = random(0, 1)
          - for each: q in people
            do: p.liking(q) = random(0, 1)
    text: >-
      The snow has shut Sir Ambrose Gault, the mustard king, in with his wife Lavinia, his nephew
      Rollo, Dr Munt, Enid the secretary and Hobday the butler. Miss Quill, a retired headmistress,
      had only called about the organ fund.

  the gong:
    at: Saturday 19:28
    effects: {for each: p in people, do: interrupt p}
    text: ""

  dinner: {at: Saturday 19:35, text: Dinner is yellow. In this house it always is.}

  the fatal moment:         # everyone knows where they were, and who was with them
    when: killer is not nobody
    effects:
      - killer gains hide
      - for each: p in people
        do:
          - p.alibi = if p.place is nowhere then the hall else p.place
          - p.ashamed = p.doing is pilfer
      - for each: p in people where p.place is downstairs
        do:
          for each: q in people where q is not p and q.place is p.place
          do: [q.vouched for = yes, q.ashamed = no, p finds out q.alibi, p finds out q.vouched for]
    text: ""

  the cry:
    when: alarm
    text: A cry goes through the house. $victim is dead, in $scene.

  breakfast: {at: Sunday 08:05, text: At breakfast nobody asks for the mustard.}

  the verdict:
    when: accused is not nobody
    effects:
      - for each: p in people where accused is killer
        do: p finds out killer
      - end story
    text:
      - when: accused is killer
        text: $accused stands, and says that it was worth it.
      - >-
        $accused is still denying it when the plough gets through. Somebody else asks if there is
        any lunch.

  the plough: {at: Sunday 15:30, effects: end story, text: The plough gets through at last.}
