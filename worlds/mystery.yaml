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
phrases: {interrupted: "", in vain: "", thwarted: "", sets out: "", stops short: "", achieves: "",
          changes plans: "", resolves: "", waits: "", hears: "", discovers: "", is deceived: ""}
facts: {killer: nobody, victim: nobody, weapon: nothing, scene: nowhere, time of death: "00:00",
        alarm: no, accused: nobody}
stats: {bedroom: upstairs, haunt: the drawing room, cunning: 0.5, questioner: nobody,
        borrowed: nothing, closeted: nowhere, stained: no, changed: no,     # the clues
        alibi: nowhere, vouched for: no, ashamed: no}
relations: {fear: {range: 0..1}, liking: 0}
places:
  the drawing room: {tags: downstairs, facts: {visits: 0}}
  the dining room: {tags: [downstairs, food]}
  the pantry: {tags: downstairs}
  the study: &quiet {tags: [downstairs, quiet, nook]}
  the library: *quiet
  the conservatory: *quiet
  the billiard room: *quiet
  the hall:
  upstairs: {private: yes}
  Lavinia's room: {private: yes, tags: nook, facts: {owner: Lavinia}}
  Rollo's room: {private: yes, tags: nook, facts: {owner: Rollo}}
  Dr Munt's room: {private: yes, tags: nook, facts: {owner: Dr Munt}}
  Enid's room: {private: yes, tags: nook, facts: {owner: Enid}}
  Hobday's room: {private: yes, tags: nook, facts: {owner: Hobday}}
paths:
  the hall: {the drawing room: 1, the dining room: 1, the pantry: 1, the study: 1, the library: 1,
             the conservatory: 1, the billiard room: 1, upstairs: 2, Lavinia's room: 2,
             Rollo's room: 2, Dr Munt's room: 2, Enid's room: 2, Hobday's room: 2}
things: {the poker: {place: the drawing room}, the paper knife: {place: the library},
         the twine: {place: the conservatory}, the pestle: {place: the pantry}}
secrets:
  the tenor: {text: Lavinia has another husband in Leeds, facts: {keeper: Lavinia}}
  the cheques: {text: Rollo has been signing his uncle's cheques, facts: {keeper: Rollo}}
  the diploma: {text: Dr Munt is qualified only for horses, facts: {keeper: Dr Munt}}
  the recipe: {text: Enid has sold the recipe to the French, facts: {keeper: Enid}}
  the claret: {text: Hobday has been topping up the claret with tea, facts: {keeper: Hobday}}
beliefs:                    # whatever is not here, everyone knows
  {killer: , weapon: , time of death: , borrowed: , changed: , alibi: , vouched for: , ashamed: ,
   cunning: , fear: , victim: &the-body {on sight: here is scene}, scene: *the-body,
   closeted: {on sight: here is scene and subject.closeted is scene},
   stained: {on sight: subject.stained and not subject.changed},
   the poker: &hidden-once-used {on sight: subject is not weapon}, the pestle: *hidden-once-used,
   the paper knife: *hidden-once-used, the twine: *hidden-once-used}
characters:
  Lavinia: {tags: suspect, pronouns: she, stats: {bedroom: Lavinia's room, haunt: the conservatory}}
  Rollo: {tags: suspect, pronouns: he, stats: {bedroom: Rollo's room, haunt: the billiard room}}
  Dr Munt: {tags: suspect, pronouns: he, stats: {bedroom: Dr Munt's room}}
  Enid: {tags: suspect, pronouns: she, stats: {bedroom: Enid's room, haunt: the library}}
  Hobday: {tags: suspect, pronouns: he, stats: {bedroom: Hobday's room, haunt: the pantry}}
  Ambrose: {called: Sir Ambrose, pronouns: he, stats: {haunt: the study}, personality: {talk: 0}}
  Quill: {called: Miss Quill, pronouns: she, choice: {pick: best, ties: random}}

actions:
  # ---- The house. The kits' actions are retimed or left out. ------------------------------------
  sleep: {step: never, hours: 23:30..05:00, rank: 1, means: questioner is nobody,
          goal: {at: bedroom, takes: until 07:57, text: ""}}
  eat: {step: never, hours: [08:00..08:10, 19:30..19:40], rank: 1,
        goal: {takes: "roll(40, 50)", text: ""}}
  talk: {step: never, goal: {takes: 20 min},
         means: [victim is nobody, loneliness > 0.5, since(talk) > 4 h, friend is not Ambrose]}
  pass the time: {step: never, goal: {takes: 4 min},        # the desperate bide theirs
    base: if time in 20:45..23:30 and any(p in people where fear(p) > 0.6) then 0.65 else 0.1}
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
    step: never
    roles: {room: places where room is quiet or room is haunt or room is the drawing room}
    means: [not alarm, room is not scene]
    base: (if room is haunt then 0.44 else 0.33) - 0.1 * times(keep busy, room)
    goal:
      at: room
      takes: roll(35 min, 80 min)
      costs: room.visits += 1
      thought: ["It is a house in which everybody seems to be listening.",
                "Even the wallpaper is mustard.", "The snow is over the sundial now.",
                "A door closes somewhere, rather carefully.", "It is going to be a long evening."]
      text: >-              # three lines to a room, so that none is heard twice
        ${if room.visits > 2 then "" else if room is the library then (if room.visits == 0
        then "$name takes down a book in the library, and finds it is a box of cigars."
        else if room.visits == 1 then "$name reads some sermons that were bought by the yard."
        else "$name looks up the trains to London, for the pleasure of it.")
        else if room is the study then (if room.visits == 0
        then "$name looks over the study wall, where the mustard calendars go back to 1902."
        else if room.visits == 1 then "$name taps the study barometer. It falls off the wall."
        else "$name tries the study telephone, and listens for a while to nothing.")
        else if room is the conservatory then (if room.visits == 0
        then "$name stands about in the conservatory, like something potted."
        else if room.visits == 1 then "$name picks the dead leaves off a palm until it is a pole."
        else "$name rubs a hole in the conservatory frost. There is more snow behind it.")
        else if room is the billiard room then (if room.visits == 0
        then "$name pots the red, which was not the idea."
        else if room.visits == 1 then "$name chalks a cue for much longer than it needs."
        else "$name lays out a patience on the billiard table, and cheats.")
        else if room is the pantry then (if room.visits == 0 then "$name irons Friday's paper."
        else if room.visits == 1 then "$name breathes on the fish knives." else "")
        else if room.visits == 0 then "$name finds the warm part of the drawing room, and keeps it."
        else if room.visits == 1 then "$name forces a piece of sky into the jigsaw."
        else "$name tries the wireless, and gets Oslo."}
  wait for news: {tags: leisure, who: suspect, step: never, means: alarm, base: 0.3,
    goal: {at: if haunt is scene then the drawing room else haunt, takes: 90 min, text: ""}}
  pilfer: {who: suspect, step: never, base: 0.62,           # the innocent have things to hide too,
    means: [not alarm, place is quiet, count(people here) == 0, times(pilfer) == 0, hour >= 20],
    goal: {takes: 80 min, unseen: yes, stop when: count(people here) > 0,
           text: [$name goes through $here drawers., $name prices the ornaments in $here.]}}
  spill something: {who: suspect, step: never, base: 0.5,   # and stains on their cuffs
    means: [not alarm, not stained, hour >= 20, count(people here) == 0,
            truly(count(p in people where p.stained) < 2)],
    goal: {takes: 2 min, unseen: yes, effects: stained = yes, text: [$name upsets the red ink.,
           $name has a nosebleed., "$name pours a glass of port, partly up one sleeve."]}}

  # ---- The motive, and what it may make someone want. -------------------------------------------
  threaten:
    who: Ambrose
    step: never
    roles: {sin: secrets where sin.keeper.place is downstairs and sin.keeper.doing is not eat}
    means: [sin.keeper.fear(me) == 0, since(threaten) > 25 min]
    base: 0.8
    goal:
      at: sin.keeper.place
      takes: 5 min
      costs: ["sin.keeper.fear(me) = random(0.4, 1)",
              {for each: p in people here, do: p learns sin}]
      text:
        - $name remarks, to $here at large, that $sin. He will be seeing his solicitor.
        - $name has had a letter, and reads it out with expression. It says that $sin.
        - $name wonders aloud what the police would say if they knew that $sin.
        - $name tells $sin.keeper a funny story. The point of it is that $sin.
        - $name lets it be known that $sin, and that the road will be open by Monday.
  beg for mercy:
    roles: {foe: &feared people where foe is not suspect and fear(foe) > 0.3}
    hours: 17:00..20:40
    means: &within-reach [foe.place is downstairs, foe.doing is leisure or foe.doing is nothing]
    motives: {fear(foe): if foe.place is place and place is quiet then 2 else 0.5}
    goal: {achieve: "times(plead, foe) > 0", within: 1 h}
  do murder:
    roles: {foe: &dreaded people where foe is not suspect and fear(foe) > 0.6}
    hours: 20:45..23:30
    means: *within-reach
    base: 0.5 - 0.6 * cunning * count(p in people where p is not foe and p.place is foe.place)
    motives: {fear(foe): 1}
    goal: {achieve: victim is foe, within: 1 h, text: [
      "It comes to $name how restful the house would be without $foe.",
      "$name thinks of something that would answer, and is surprised not to be more shocked.",
      "$name has looked at it every way, and every way has $foe in it.",
      "$name reflects that $foe is seventy, and has had a good deal of pleasure."]}
  cover my tracks: {means: killer is me, rank: 3, base: 1,
                    goal: {achieve: [weapon.holder is not me, changed or not stained]}}

  # ---- Steps. Each says what it needs and what it does, and nothing of what comes next. ---------
  borrow:
    who: suspect
    roles: {item: things where item.holder is nobody}
    means: [not alarm, victim is nobody, not any(t in things where t.holder is me)]
    base: if times(borrow) == 0 and item.place is place then 0.4 else -1
    effort: 1 min + 10 min * cunning * count(people here) + 30 min * times(take aside)
    goal: {at: item.place, takes: 1 min, costs: [item.holder = me, borrowed = item], text: [
      "$name takes $item, muttering about a stuck window.", "$name needs $item for a moment.",
      "$name picks up $item, and absently keeps it.", "$name has been hunting for $item all day."]}
  put down: {step: never, roles: {item: &in-hand things where item.holder is me}, base: 0.45,
    means: [not alarm, since(borrow) > 20 min, place is downstairs],
    goal: {takes: 1, unseen: yes, costs: item.holder = nobody, text: $name leaves $item in $here.}}
  take aside:
    step: only
    roles: {foe: *feared, room: places where room is quiet}
    means: [not alarm, foe.place is downstairs, not any(p in people where p.place is room)]
    effort: 20 min + (if room is haunt then 0 else 1) + foe.times(keep busy, room)
    goal:
      at: foe.place
      takes: 2 min
      joins: {foe: always}
      effects: [closeted = room, move foe to room, move me to room]
      text: ["$name would like a word with $foe, in $room. They go out together.",
             "$name murmurs that there is something $foe should see in $room, and holds the door.",
             "$name asks $foe for five minutes in $room. $foe says three, and leads the way."]
  plead:
    step: only
    roles: {foe: *feared}
    means: &alone [not alarm, foe.place is quiet,
                   not any(p in people where p is not foe and p.place is foe.place)]
    goal: {at: foe.place, takes: 10 min, joins: {foe: always},
      effects: "fear(foe) += random(-0.2, 0.2)", text: [
      "$name appeals to $foe's better nature. They both wait for it.",
      "$name begs $foe to think again. He does, and enjoys it just as much.",
      "$name reminds $foe of all the years. $foe has them written down.",
      "$name weeps. $foe moves a paper out of the wet."]}
  strike:
    step: only
    roles: {foe: *dreaded, item: *in-hand}
    means: *alone
    goal:
      at: foe.place
      takes: 1 min
      joins: {foe: always}
      unseen: yes
      effects: [killer = me, victim = foe, weapon = item, scene = here, time of death = time,
                closeted = here, stained = stained or cunning < 0.4, changed = no, foe leaves]
      text: ["$foe turns his back to look at the snow, and $name kills him with $item.",
             "$foe asks what $name wants with $item. It is the last thing he finds out.",
             "$name shuts $here door, and kills $foe with $item. It is quicker than carving."]
  hide:
    step: only
    locked: yes
    roles: {item: *in-hand, room: &hiding-place places where room is nook and room is not scene}
    means: questioner is nobody
    effort: >-              # the simple use their own room, and the cunning an enemy's
      if room.owner is me then 2 h * cunning else if room.owner is nobody then 30 min
      else 30 min * (1 - cunning + liking(room.owner))
    goal: {at: room, takes: 3 min, unseen: yes, effects: item.place = room,
           text: '$name hides $item in ${if room.owner is me then "$their own room" else "$room"}.'}
  change: {means: [questioner is nobody, stained, not changed], base: 0.25,
    goal: {at: bedroom, takes: 5 min, effects: changed = yes, text: $name puts a sleeve to soak.}}
  look for him: {who: suspect, step: never, base: 0.8,      # once he is missed
    roles: {room: "places where room is quiet and times(look for him, room) == 0"},
    means: [not alarm, killer is not me, truly(victim is not nobody and killer.since(strike) > 30)],
    goal: {at: room, takes: 2 min, text: ""}}
  raise the alarm:
    step: never
    means: [not alarm, victim is not nobody, killer is not me]
    rank: 3
    base: 1
    goal: {takes: 1 min, effects: [alarm = yes,
      {for each: p in people, do: [tell p about victim, tell p about scene, interrupt p]}], text: [
      "$name begs $victim's pardon for disturbing him, and then looks again.",
      "$name finds $victim on $scene floor, not complaining of anything."]}

  # ---- Talk. All who are questioned want the same thing, and for most the truth will do. --------
  clear my name:
    roles: {friend: &asking people where friend is not suspect and friend is questioner}
    base: 9
    goal: {achieve: [times(give an alibi) > 0, friend.thinks(alibi) is not scene,
                     not ashamed or friend.thinks(alibi) is not alibi]}
  give an alibi:
    step: only
    roles: {friend: *asking, room: places}
    means: [alarm, "room in (alibi, haunt, bedroom)"]
    effort: if room is alibi then 1 else if room is haunt then 2 + 4 * cunning else 5
    goal:
      takes: 4 min
      effects:
        - tell friend that alibi = room
        - for each: p in people where room is alibi and thinks(p.alibi) is room
          do: [tell friend about p.alibi, tell friend about p.vouched for,
               tell friend about vouched for]
      text: >-
        $name says that $they ${was|were} ${if room is bedroom then "upstairs" else "in $room"},
        ${if room is alibi and vouched for
        then "with ${list(p in people where thinks(p.alibi) is room)}" else "alone"}.
  shift the blame:
    roles: {friend: *asking, dupe: people where dupe is suspect}
    means: [killer is me, times(shift the blame) == 0,
            liking(dupe) <= min(liking(p) for p in people where p is suspect)]
    base: 6 * cunning
    goal: {achieve: friend.thinks(dupe.stained or dupe.closeted is scene)}
  mention the secret:
    who: suspect
    step: never
    roles: {friend: &listener people here where friend is questioner or friend.doing is leisure,
            sin: secrets where knows(sin) and not friend.knows(sin) and sin.keeper is not me}
    means: friend is questioner or (sin.keeper.place is not here and times(mention the secret) < 1)
    base: &keenness if friend is questioner then 2 else 0.3
    goal: {takes: 5 min, effects: tell friend about sin, text: [
      "$name is not one to talk, but feels $friend should know that $sin.",
      "$name supposes that $friend has heard that $sin. No? Then please forget it.",
      "$name tells $friend, with every sign of reluctance, that $sin."]}
  mention the weapon:
    who: suspect
    step: never
    roles: &tales {friend: *listener, other: people where other is suspect and liking(other) < 0.5
                   and (friend is questioner or other.place is not here)}
    means: [alarm, other.borrowed is not nothing, friend.thinks(other.borrowed) is nothing]
    base: *keenness
    goal: {takes: 5 min, effects: tell friend about other.borrowed, text: [
      "$name asks $friend what $other can have wanted with ${thinks(other.borrowed)}.",
      "$name assures $friend that $other had every right to take ${thinks(other.borrowed)}."]}
  mention the word:         # from one who does not believe it, this and the next are lies
    who: suspect
    roles: *tales
    means: [alarm, friend.thinks(other.closeted) is not scene]
    effort: 8 min * (1 - cunning) + 2 min
    base: if other.closeted is not scene then -1 else if friend is questioner then 2 else 0.3
    goal: {takes: 5 min, effects: tell friend that other.closeted = scene, text: [
      "$name tells $friend that $other was shut up in $scene with $victim.",
      "$name asks $friend whether $other has mentioned being in $scene with $victim."]}
  mention the stain:
    who: suspect
    roles: *tales
    means: [alarm, not friend.thinks(other.stained)]
    base: if not other.stained then -1 else if friend is questioner then 2 else 0.3
    goal: {takes: 5 min, effects: tell friend that other.stained = yes, text: [
      "$name tells $friend that there was something red on $other's cuff.",
      "$name hates to say it to $friend, but $other was going about with a wet, dark sleeve."]}
  have done: {step: never, means: questioner is not nobody, base: 1.2,
              goal: {takes: 30 min, effects: questioner = nobody, text: ""}}

  # ---- The inquiry. There is not time for everything, and she has only her beliefs to go on. ----
  examine the body:
    who: Quill
    means: [alarm, weapon is nothing]
    base: 2
    goal:
      at: scene
      takes: 20 min
      costs: [find out weapon, find out time of death]
      thought: She had been in $alibi at the time, ${if vouched for
        then "with ${list(p in people where p.alibi is alibi)}" else "by herself"}.
      text: >-
        $name kneels by $victim. His watch stopped as he fell, at $time of death.
        ${if weapon is the poker then "There is soot in the wound" else if weapon is the pestle
        then "There is mustard in the wound" else if weapon is the twine then "He has been tied up
        like a dahlia" else "He has been opened like a letter"}, and $weapon is not to be found.
  notice a cuff:
    who: Quill
    roles: {other: "people where other.stained and source(other.stained) is me"}
    means: ["times(notice a cuff, other) == 0", "times(search, other.bedroom) == 0"]
    base: 3
    goal: {takes: 1, text: "", thought: [$other's cuff was red., "What is on $other's sleeve?"]}
  question:
    who: Quill
    roles: {witness: "people where witness is suspect and times(question, witness) == 0"}
    hours: &inquiry [Saturday 20:00..23:10, Sunday 08:30..12:00]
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
    roles: {room: *hiding-place}
    hours: *inquiry
    means: [weapon is not nothing, "times(search, room) == 0"]
    base: if room.owner is nobody or room.owner.vouched for then 0.6 else 0.85
    goal:
      at: room
      takes: 50 min
      text: [$name goes through $room as she once went through lockers.,
             $name takes $room apart and leaves it tidier., $name holds an inspection of $room.]
      costs:
        - if: weapon.place is room
          then: [find out weapon.place, say Pushed well down behind the radiator is $weapon.]
          else: say ${if times(search) % 2 == 0 then "Behind the radiator is only fluff"
            else "$Weapon is not there"}.
        - if: room is not quiet and (if room.owner.stained then room.owner.changed
            else thinks(room.owner.stained))
          then: [find out room.owner.stained, 'say ${if room.owner.stained
            then "A sleeve is soaking in the basin, and the water is pink"
            else "Every cuff is spotless, so someone has been telling tales"}.']
  press:
    who: Quill
    roles: {witness: "people where times(question, witness) > times(press, witness)"}
    hours: *inquiry
    means: [witness.place is downstairs, not witness.vouched for]
    base: if witness.alibi is witness.bedroom or any(p in people where p is not witness
      and p.alibi is witness.alibi) then 1.1 else 0.5
    goal:
      at: witness.place
      takes: 30 min
      joins: {witness: always}
      text: $name invites $witness to think again about where $witness.they ${was|were}.
      costs:
        if: witness.ashamed
        then: [witness tells me about witness.alibi, witness tells me about witness.ashamed,
               "say It all comes out. $witness was in $witness.alibi, stealing."]
        else: say $witness ${if times(press) % 2 == 0 then "thinks again, and it comes out the same"
          else "will not budge"}.
  accuse:
    who: Quill
    roles: {culprit: people where culprit is suspect}
    hours: Sunday 08:30..15:00
    means: weapon is not nothing
    base: >-
      0.3 + 0.04 * (3 * misled(culprit) + (if culprit.stained then 3.2 else 0)
      + (if culprit.borrowed is weapon then 2.5 else 0)
      + (if culprit.closeted is scene then 2.6 else 0)
      + (if weapon.place is culprit.bedroom then 4 else 0)
      + (if any(s in secrets where s.keeper is culprit and knows(s)) then 1 else 0)
      + (if culprit.vouched for or culprit.ashamed then -6 else if culprit.alibi is nowhere then 0
      else 0.4 + 1.3 * count(p in people where p is not culprit and p.alibi is culprit.alibi)))
    goal:
      at: the drawing room
      takes: 20 min
      costs: {for each: p in people, do: [move p to here, p.questioner = me, p must have done]}
      text: $name has sent for them all. She waits until the drawing room is silent.
      effects:
        - for each: s in secrets where s.keeper is culprit and knows(s)
          do: say ‘It appears that $s,’ she says, ‘and Sir Ambrose knew it.’
        - {if: thinks(culprit.borrowed is weapon), then: say ‘I know who took $weapon.’}
        - {if: thinks(culprit.closeted is scene), then: say ‘One of you was in $scene.’}
        - {if: thinks(culprit.stained), then: say She mentions cuffs. Hands go into pockets.}
        - {if: misled(culprit) > 0, then: say She is sorry to say that she has been told a fib.}
        - {if: thinks(weapon.place) is culprit.bedroom, then: say ‘It is always the radiator.’}
        - say She takes off her spectacles. ‘Stand up, $culprit.’
        - accused = culprit

events:
  the curtain rises:
    at: day 1 17:00
    effects:                # the same people, but not always of the same mind
      - {for each: s in secrets, do: [Ambrose learns s, s.keeper learns s]}
      - for each: p in people
        do: ["p.cunning = random(0, 1)", {for each: q in people, do: "p.liking(q) = random(0, 1)"}]
    text: >-
      The snow has shut Sir Ambrose Gault, the mustard king, in with his wife Lavinia, his nephew
      Rollo, Dr Munt, Enid the secretary and Hobday the butler. Miss Quill, a retired headmistress,
      had only called about the organ fund.
  the gong: {at: Saturday 19:28, effects: {for each: p in people, do: interrupt p}, text: ""}
  dinner: {at: Saturday 19:35, text: Dinner is yellow. In this house it always is.}
  the fatal moment:         # everyone knows where they were, and who was with them
    when: killer is not nobody
    text: ""
    effects:
      - killer gains hide
      - {for each: p in people, do: [p.alibi = if p.place is nowhere then the hall else p.place,
                                     p.ashamed = p.doing is pilfer]}
      - for each: p in people where p.place is downstairs
        do: {for each: q in people where q is not p and q.place is p.place,
             do: [q.vouched for = yes, q.ashamed = no, p finds out q.alibi,
                  p finds out q.vouched for]}
  the cry: {when: alarm, text: "A cry goes through the house. $victim is dead, in $scene."}
  breakfast: {at: Sunday 08:05, text: At breakfast nobody asks for the mustard.}
  the verdict:
    when: accused is not nobody
    effects: [{for each: p in people where accused is killer, do: p finds out killer}, end story]
    text: >-
      ${if accused is killer then "$accused stands, and says that it was worth it" else "$accused is
      still denying it when the plough gets through. Somebody else asks if there is any lunch"}.
  the plough: {at: Sunday 15:30, effects: end story, text: The plough gets through at last.}
