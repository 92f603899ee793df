# Honor is eighty on Sunday, and the family has come over the causeway to Scaup House.
#
# Felix has lost all his money. Honor means to pay his debts by selling the house, on Monday, and
# has told nobody: least of all Judith, who stayed at home and has kept the roof on for thirty
# years. The buyer's surveyor is passing as a birdwatcher. He needed one weekend, and because of
# Judith's daughter this is his fifth.
#
#   storyday run long-weekend --days 3 --seed 7
#   storyday sweep long-weekend --days 3 --seeds 50 --ask engaged
#   storyday sift long-weekend --days 3 --seed 7
#
# Only the timetable is fixed. Who finds out, from whom, and what they do about it is not.
title: The Long Weekend
start: Friday 17:00
turns: best first           # the keenest moves first, so being early in the cast is no advantage
choice: {ties: random}

facts:
  weather: {one of: [fair, rain, fog]}
  gong: no                  # yes from when it is rung until everyone has come
  came clean: no            # Nell heard it from Idris himself
  # The three questions that the weekend answers:
  engaged: no
  feud: {one of: [simmering, raging, mended]}
  house: {one of: [undecided, sold, kept]}

motives:
  hunger: {start: 0.4, range: 0..1, drift: 0.06}
  tiredness: {start: 0.4, range: 0..1, drift: 0.05}
  itch: {range: 0..1}       # to tell someone; only gossips have a drift for it
  mischief: {range: 0..1}
  longing: {range: 0..1}
  shame: {range: 0..1}
  doubt: {range: 0..1}      # Honor's, about selling

relations:
  fondness: {start: 0.3, range: 0..1}
  grudge: {range: 0..1}

places:
  drawing room:
  dining room:
  study:
  kitchen:
  upstairs: {private: yes}  # a bedroom each, so nobody chats to a sleeper
  roof:
  boathouse:
  marsh:
paths:
  dining room: {drawing room: 1 min, study: 1 min, kitchen: 1 min, upstairs: 2 min}
  upstairs: {roof: 3 min}
  kitchen: {boathouse: 5 min}
  boathouse: {marsh: 5 min}

things:
  the notebook: {holder: Idris}
  the letter: {holder: Felix}

secrets:
  the sale:
    text: the house is being sold, and Idris is the buyer's surveyor
    known by: [Honor, Idris, Mr Lamb]
    facts: {proof: the notebook, keeper: Idris}
  the debt:
    text: Felix has lost every penny, and Honor has promised to pay
    known by: [Honor, Felix, Mr Lamb]
    facts: {proof: the letter, keeper: Felix}

types:
  gossip:                   # a type's name is also a tag, as in `who: gossip`
    motives:
      itch:                 # it grows for as long as there is someone left to tell
        drift: >-
          if any(s in secrets where knows(s) and any(p in people where p is not Idris
          and not p.knows(s))) then 0.1 else -0.1

characters:
  Honor:
    pronouns: she
    relations: {fondness: {Felix: 0.9}}
  Judith:                   # her daughter
    pronouns: she
    place: roof
    tags: [resident]
    relations: {grudge: {Felix: 0.25}}
  Felix:                    # her son, who is late
    pronouns: he
    offstage: yes
    motives:
      mischief: {start: 0.8, drift: if feud is simmering and shame < 0.4 then 0.1 else -0.1}
      shame: {drift: if knows(the sale) and feud is not mended then 0.02 else 0}
  Nell:                     # Judith's daughter
    pronouns: she
    place: boathouse
    tags: [resident]
    relations: {fondness: {Idris: 0.35}}
  Idris:                    # the paying guest
    pronouns: he
    place: marsh
    motives:
      longing: {start: 0.35, drift: 0.06}
  Mrs Oake:                 # the cook, who has eaten with the family since the flood
    like: gossip
    pronouns: she
    place: kitchen
    tags: [resident]
    relations: {fondness: {Judith: 0.6, Nell: 0.5, Kit: 0.5}}
  Kit:                      # Felix's child, who is eleven and a detective
    like: gossip
    pronouns: they
    offstage: yes
    relations: {fondness: {Mrs Oake: 0.6, Nell: 0.5}}
  Mr Lamb:                  # the solicitor
    pronouns: he
    offstage: yes

actions:

  # ---- The timetable --------------------------------------------------------------------------
  # Three things get people to the table on time: a meal outranks everything else, its `hours`
  # open half an hour early, and every pastime has `stop when: gong`. An empty text keeps these
  # actions out of the diary; the events at the foot of the file tell each meal once, as a scene.

  breakfast:
    tags: [meal]
    hours: 08:00..08:45
    rank: 1
    base: 0.5
    motives: {hunger: 1}
    goal: {at: dining room, takes: until 09:15, during: {hunger: -0.3}, text: ""}
  lunch:
    tags: [meal]
    hours: 12:30..13:15
    rank: 1
    base: 0.5
    motives: {hunger: 1}
    goal: {at: dining room, takes: until 13:45, during: {hunger: -0.3}, text: ""}
  dine:
    tags: [meal]
    hours: 19:00..19:45
    rank: 1
    base: 0.5
    motives: {hunger: 1}
    goal: {at: dining room, takes: until 20:45, during: {hunger: -0.3}, text: ""}
  sleep:
    hours: 22:00..05:00
    rank: 1
    base: 0.2
    motives: {tiredness: 1}
    goal: {at: upstairs, takes: until 08:15, during: {tiredness: -0.07, hunger: 0.02}, text: ""}

  # ---- The secrets ----------------------------------------------------------------------------
  # Each has a paper that its keeper may leave lying about. A gossip reads it, the itch to tell
  # grows, and it goes round the house by way of who is fond of whom.

  pry:
    who: gossip
    roles: {clue: things here, matter: secrets}
    means:
      - clue.holder is nobody
      - matter.proof is clue and not knows(matter)
      - matter.keeper.place is not here
    hours: &waking [09:15..12:30, 13:45..19:00, 20:45..22:00]     # named here, reused as *waking
    base: 0.9
    goal:
      takes: 10 min
      costs: clue.holder = me
      effects:
        - learn matter
        - itch += random(0, 0.3)
        - say So $matter. ${if me is Kit then "Kit underlines it twice" else "Mrs Oake sits down"}.
      text: >-
        $name finds $clue in the $here and
        ${if me is Kit then "dusts it for prints with cocoa"
        else "reads it, only to see whose it is"}.

  interview:
    who: Kit
    roles: {suspect: people here}
    hours: &daytime [09:15..12:30, 13:45..19:00]
    means:
      - suspect is not Mr Lamb and (suspect.doing is pastime or suspect.doing is nothing)
      - times(interview, suspect) == 0 and since(interview) > 6 h
    base: 0.5
    goal:
      takes: 20 min
      joins: {suspect: always}      # `always` is not asked, and cannot refuse
      effects:
        - for each: matter in secrets where suspect.knows(matter) and not knows(matter)
          do:
            if: chance(0.25)
            then:
              - learn matter
              - say $suspect has said more than $suspect.they meant to. Kit works out that $matter.
      text: >-
        $name asks $suspect to account for $suspect.their movements.
        ${if suspect is Honor then "Honor says that at her age there are very few"
        else if suspect is Judith then "‘Up,’ says Judith, ‘and down.’ She has no alibi for thirty
        years"
        else if suspect is Felix then "Felix asks, quite sharply, who wants to know"
        else if suspect is Nell then "Nell confesses to everything, and gives Kit a rivet"
        else if suspect is Idris then "Idris goes the colour of putty"
        else "It is some time before Kit can get away"}.

  confide:
    tags: [telling]
    who: gossip
    roles: {friend: people, matter: secrets}
    hours: *waking
    means:
      - knows(matter) and not friend.knows(matter)
      - friend is not Idris
      - friend.doing is pastime or friend.doing is nothing
      - friend.place is not upstairs
      - since(refused confide) > 1 h
    motives: {itch: 0.6 + fondness(friend)}
    goal:
      at: friend.place
      takes: 15 min
      joins:                # the friend weighs this against what they are doing
        friend: {base: 0.25, motives: {fondness(asker): 0.5}}
      effects: [friend learns matter, itch = 0]
      text:                 # `$matter` gives the secret's text, `$matter.name` its name
        - $name swears $friend to secrecy, and tells $friend.them all about $matter.name.
        - $name has never been one to repeat things, but feels $friend should know of $matter.name.
        - $name makes $friend guess, and then cannot wait. It seems that $matter.
        - $name lets $matter.name slip to $friend, by accident, at the third attempt.
        - $name draws $friend behind a door, and $matter.name is known to one more.
      refused:
        effects: fondness(friend) -= 0.15
        text:
          - $name hovers near $friend, bursting. ‘Not now,’ says $friend.
          - $name asks whether $friend can keep a secret. $friend says no.
          - >-
            $name tells $friend that wild horses would not drag it out. $friend does not send for
            any.
      interrupted:
        text: $name has not got to the point when $friend is wanted elsewhere.

  blurt:
    tags: [telling]
    who: Kit
    channel: talk           # a second channel: one can talk without leaving the table
    roles: {matter: secrets}
    hours: &at-table [08:35..09:10, 13:05..13:35, 19:40..20:30]
    means:
      - doing is meal and itch > 0.6
      - knows(matter) and any(p in people here where not p.knows(matter))
    motives: {itch: 1}
    goal:
      takes: 2 min
      effects:
        - itch = 0
        - for each: p in people here
          do: p learns matter
      text:
        - $name waits for a lull, and asks whether it is true that $matter.
        - $name taps a glass and, having gathered them all here, reveals that $matter.

  # ---- The courtship --------------------------------------------------------------------------
  # Every hour with Nell warms her and shames him. It is a race between his conscience and the
  # gossips: she takes the truth far better from him.

  court:
    who: Idris
    roles: {beloved: people}
    hours: *daytime
    means:
      - beloved is Nell and Nell.place is boathouse
      - since(refused court) > 3 h
    motives: {longing: 1}
    goal:
      at: boathouse
      takes: 1 h
      stop when: gong
      joins:
        beloved: {base: 0.2, motives: {fondness(asker): 0.6, grudge(asker): -0.5}}
      effects:
        - longing = 0
        - Nell.fondness(me) += random(0.02, 0.12)
        - if: not Nell.knows(the sale)
          then: shame += random(0, 0.15)
      text:
        - >-
          $name happens to be passing the boathouse. Nell gives him the other end of something to
          hold.
        - $name brings Nell tea in the $here, having walked so carefully that it is cold.
        - $name explains dry rot to Nell, with his hands. Nobody has ever made it sound so sad.
        - Nell shows Idris a bowline. He is good at knots, and takes care to need showing again.
        - $name and Nell share an apple in the $here and say nothing, at some length.
        - Nell tells Idris where she will sail when the boat is done. He asks how many it sleeps.
      refused:
        effects: longing -= 0.2
        text:
          - $name appears at Nell's elbow. She finds that she needs the elbow.
          - >-
            $name wonders whether Nell could use any help. She could use the light he is standing
            in.
          - $name says Nell's name, twice, and goes away again.

  bluff:
    who: Idris
    channel: talk
    hours: *at-table
    means:
      - doing is meal and Nell.doing is meal
      - not Nell.knows(the sale)
      - since(bluff) > 14 h
    base: 0.5
    goal:
      takes: 5 min
      effects: shame += 0.05
      text:
        - Asked what he has seen lately, $name says a brown one.
        - $name reports a puffin, in a tree. Nell passes him the salt with great tenderness.
        - Nell asks if the godwits are back. $name says he has not been introduced.
        - Pressed to do the call of the curlew, $name says ‘Curlew.’

  confess:
    who: Idris
    roles: {beloved: people}
    hours: *daytime
    means:
      - beloved is Nell and Nell.place is boathouse
      - not Nell.knows(the sale)
    motives: {shame: 0.8}
    goal:
      at: boathouse
      takes: 30 min
      stop when: gong
      joins: {beloved: always}
      costs: came clean = yes
      effects:
        - Nell learns the sale
        - Nell.grudge(me) += random(0.1, 0.4)
        - Nell.fondness(me) += 0.1
        - say ‘I knew about the birds,’ says Nell. ‘I thought you were just married.’
      text: $name takes off the binoculars and tells Nell what he is, and what he is measuring for.

  confront:
    locked: yes             # she never chooses this; the event `Nell finds out` makes her
    roles: {impostor: people here}
    means: impostor is Idris
    goal:
      takes: 3 min
      joins: {impostor: always}
      effects:
        - grudge(Idris) += random(0.4, 0.8)
        - Idris.shame += 0.4
        - if: engaged
          then: [engaged = no, say Nell gives him back the curtain ring.]
      text: $name asks $impostor what she would fetch, in his opinion, with vacant possession.

  rewrite the survey:
    who: Idris
    hours: *waking
    means: Nell.knows(the sale) and Nell.grudge(me) > 0.25
    base: 0.3 * Nell.fondness(me)
    motives: {shame: 0.4}
    goal:
      at: study
      takes: 2 h
      stop when: gong
      effects:
        - shame = 0
        - Honor.doubt += 0.1
        - Nell.grudge(me) -= random(0.2, 0.7)
        - lose rewrite the survey
        - say Idris leaves one copy of the survey on Honor's desk and one in Nell's toolbox.
      text: >-
        $name rewrites his survey. It now finds that the house is held up by Judith, who is not
        included in the sale.

  propose:
    who: Idris
    roles: {beloved: people}
    hours: [Sunday 16:00..19:00, Monday 09:15..12:30, Monday 13:45..15:00]
    means:
      - beloved is Nell and Nell.place is boathouse
      - not engaged
      - times(court) >= 2 and Nell.since(confront) > 12 h
    base: if weekday is Monday then 0.7 else -0.1      # his last day
    motives: {longing: 1.2, shame: -0.4}
    goal:
      at: boathouse
      takes: 30 min
      stop when: gong
      joins:
        beloved:
          means: fondness(asker) - grudge(asker) > 0.52
          motives: {fondness(asker): 1}
      effects:
        - engaged = yes
        - longing = 0
        - Honor.doubt += 0.15
        - say Nell says yes, and to get up, because that is wet varnish.
      text: $name goes down on one knee in the $here, with a brass curtain ring.
      refused:
        effects: [lose propose, lose court, gain give up]
        text: >-
          $name asks Nell to marry him.
          ${if Nell.grudge(me) > 0.1 then "She says she would want a second survey"
          else "She is very kind about it, which is how he knows"}.

  give up:
    tags: [exit]
    locked: yes
    hours: *daytime
    base: 0.9
    goal:
      at: upstairs
      takes: 20 min
      effects:
        - >-
          say Idris walks back over the causeway. A bittern, the first in forty years, watches him
          go.
        - Idris leaves
      text: $name packs, and strips his own bed.

  # ---- The grudge -----------------------------------------------------------------------------
  # It grows a little at most meals and a lot with each secret. Only Felix can bring it down.

  needle:
    tags: [slight]
    who: Felix
    channel: talk
    roles: {victim: people here}
    hours: *at-table
    means: [victim is Judith, doing is meal, feud is simmering, mischief > 0.6 + shame]
    motives: {mischief: 1}
    goal:
      takes: 5 min
      effects:
        - mischief = random(0, 0.3)
        - victim.grudge(me) += random(0.03, 0.12)
      text:
        - $name asks $victim what she finds to do here all day.
        - $name mentions a drip in his bedroom. He thought $victim would want to know.
        - >-
          $name says he envies $victim, he really does, never having had to make anything of
          herself.
        - $name tells the story of $victim and the Dutch dentist, who did not, in the end, write.
        - $name takes the last of the butter, and tells $victim she looks tired.
        - $name offers $victim the number of a man who does roofs properly.
        - $name has taken Father's chair. He asks $victim why she is standing there.

  dote:
    tags: [slight]
    who: Honor
    channel: talk
    roles: {victim: people here}
    hours: [13:20..13:35, 20:00..20:30]
    means: [victim is Judith, Felix.doing is meal, feud is simmering, since(dote) > 12 h]
    motives: {fondness(Felix): 1}
    goal:
      takes: 5 min
      effects: victim.grudge(Felix) += 0.05
      text:
        - $name says how good it is of Felix to come all this way. $victim fetches the potatoes.
        - $name has the best claret opened for Felix. $victim had been told there was none.
        - $name remembers that it was Felix who nursed her through pneumonia. It was $victim.

  have it out:
    locked: yes             # forced by the event `the last straw`
    roles: {culprit: people here}
    means: culprit is Felix
    goal:
      takes: 10 min
      joins: {culprit: always}
      effects:
        - feud = raging
        - grudge(Felix) -= random(0.1, 0.4)
        - Felix.shame += random(0.1, 0.5)
        - Honor.doubt += 0.12
        - for each: matter in secrets where knows(matter)
          do:
            - if: any(p in people here where not p.knows(matter))
              then: say Judith tells the whole table that $matter.
            - for each: p in people here
              do: p learns matter
        - say Judith empties the trifle over Felix. ‘That was for Tuesday,’ says Mrs Oake.
      text: >-
        $name puts down her spoon and stands. She takes $culprit through the last thirty years,
        slate by slate.

  lend a hand:
    who: Felix
    roles: {sister: people here}
    hours: *daytime
    means:
      - sister is Judith and feud is simmering
      - since(lend a hand) > 8 h and since(refused lend a hand) > 8 h
    base: 0.2
    motives: {shame: 1}
    goal:
      at: roof
      takes: 1 h
      stop when: gong
      joins:
        sister: {base: 0.8, motives: {grudge(asker): -0.5}}
      effects: [sister.grudge(me) -= 0.2, shame -= 0.1]
      text:
        - $name climbs out on the roof in his good shoes and passes $sister the wrong nails.
        - $name holds the ladder for $sister. He had not known how high it was, or how often.
      refused:
        text: $name puts his head out of the skylight to offer help. $sister shuts the skylight.

  make peace:
    who: Felix
    roles: {sister: people}
    hours: *waking
    means:
      - sister is Judith and (Judith.doing is pastime or Judith.doing is nothing)
      - feud is not mended and (feud is raging or shame > 0.7)
      - since(have it out) > 10 h and since(refused make peace) > 3 h
    motives: {shame: 1}
    goal:
      at: Judith.place
      takes: 45 min
      stop when: gong
      joins:
        sister:
          means: grudge(asker) < 0.7
          base: 1
      effects:
        - feud = mended
        - sister.grudge(me) = 0
        - shame = 0
        - Honor.doubt += 0.12
        - say Judith tells Felix that the gutters are on Thursdays. He writes it on his cuff.
      text: $name tells $sister that he is sorry and, for once, does not go on to make it funny.
      refused:
        effects: [sister.grudge(me) -= 0.08, shame -= 0.15]
        text:
          - $name begins an apology with the words ‘If anyone was offended’. $sister lets it drop.
          - $name brings $sister flowers. She knows which bed they are from.
          - $name asks $sister if they can't be grown-up about this. She says that she has been.

  storm off:
    tags: [exit]
    who: Felix
    hours: *daytime
    means: feud is raging and since(have it out) > 2 h
    base: 0.35 + 0.15 * times(refused make peace)
    motives: {shame: -0.2}
    goal:
      at: upstairs
      takes: 20 min
      effects:
        - Honor.doubt += 0.1
        - say Felix drives off over the causeway. He is past Norwich before he remembers Kit.
        - Felix leaves
      text: $name packs, loudly, with the door open, in case anyone should want to stop him.

  # ---- The house ------------------------------------------------------------------------------
  # Everything above moves Honor's doubt. On Monday afternoon it is above a half, or it is not.

  plead:
    who: resident
    roles: {owner: people here}
    hours: *waking
    means:
      - owner is Honor and (Honor.doing is pastime or Honor.doing is nothing)
      - knows(the sale) and Honor.since(plead) > 3 h
    base: 0.6
    goal:
      takes: 30 min
      stop when: gong
      joins: {owner: always}
      effects:
        - Honor.doubt += random(0, 0.08)
        - lose plead
      text: >-
        ${if me is Judith then "Judith asks her mother when she was going to be told. Honor says
        that there never seemed to be a bad enough moment"
        else if me is Nell then "Nell asks Honor what will happen to the pantry door, with all their
        heights on it"
        else "Mrs Oake gives Honor her notice, as she did in 1987, and stays to see how it is
        taken"}.

  read the contract:
    who: Honor
    hours: Monday 13:45..14:15
    rank: 1
    base: 1
    goal:
      at: study
      takes: until 15:30
      text: $name reads the contract, all of it, including the part about the mooring.
  sign:
    tags: [verdict]
    who: Honor
    means: times(read the contract) > 0 and house is undecided
    rank: 1
    base: 0.5
    goal:
      at: study
      takes: 30 min
      effects: house = sold
      text: $name signs in three places, and asks Mr Lamb what exactly a spa is.
  tear it up:
    tags: [verdict]
    who: Honor
    means: times(read the contract) > 0 and house is undecided
    rank: 1
    motives: {doubt: 1}
    goal:
      at: study
      takes: 30 min
      effects: house = kept
      text: $name tears the contract in half. It is a thick one, and Mr Lamb has to help.

  # ---- Pastimes -------------------------------------------------------------------------------
  # What each does when the plot has no use for them. They score about 0.4, less for each time
  # already today, and their lengths are drawn by lot: that is what shuffles who meets whom.

  join the party:
    tags: [pastime]
    hours: Saturday..Sunday 20:45..22:00
    base: 0.5
    goal: {at: drawing room, takes: until 22:30, text: ""}

  write memoirs:
    tags: [pastime]
    who: Honor
    hours: *daytime
    base: 0.45 - 0.1 * today(write memoirs)
    goal:
      at: study
      takes: &a-while round(random(150 min, 4 h))
      stop when: gong
      text:
        - $name works on her memoirs. She has reached 1961, and is leaving most of it out.
        - $name goes through her address book with a ruler, crossing out the dead.
        - $name writes to the newspaper about its obituaries, which have become so gushing.
        - $name goes round the study sticking labels under things.
        - $name adds up a column of figures, and then, in case it helps, adds it down.
  nap:
    tags: [pastime]
    who: Honor
    hours: 13:45..17:00
    means: today(nap) == 0
    base: 0.3
    motives: {tiredness: 0.6}
    goal:
      at: upstairs
      takes: round(random(90 min, 2 h))
      during: {tiredness: -0.05}
      text:
        - $name goes up to rest her eyes.
        - $name retires with a Russian novel, which she lays open on her face.
  play patience:
    tags: [pastime]
    who: Honor
    hours: *waking
    base: 0.3
    goal:
      at: drawing room
      takes: *a-while
      stop when: gong
      text:
        - $name plays patience, and cheats.
        - $name lays out the cards. The pack has had five queens since the war.
        - $name sits over her patience, looking at the room instead of the cards.
        - $name gets her patience to come out, and mistrusts it.
        - $name deals herself a hand of patience, and another when she has seen it.

  mend the roof:
    tags: [pastime]
    who: Judith
    hours: *daytime
    base: 0.45 - 0.06 * today(mend the roof)
    goal:
      at: roof
      takes: *a-while
      stop when: gong
      text:
        - $name is on the roof with her mouth full of nails.
        - >-
          $name ${if weather is rain then "goes up to see where the rain is getting in this time"
          else "replaces a slate she remembers replacing"}.
        - $name clears the north gutter of a tennis ball, a nest and most of a gull.
        - $name patches the lead behind the chimney with a flattened biscuit tin.
        - >-
          $name sits astride the ridge${if weather is fog then ", in fog, where nobody can ask her
          where anything is"
          else ". From here one can see the road she might have left by"}.
        - $name tars the flat bit over the pantry. It should be good for ten more years.
        - $name goes round the attics emptying the buckets, each of which has a name.
        - $name has another go at the weathercock, which has said north-east since June.
  do the accounts:
    tags: [pastime]
    who: Judith
    hours: *waking
    base: 0.35
    goal:
      at: drawing room
      takes: *a-while
      stop when: gong
      text:
        - $name does the accounts, on the backs of last year's.
        - $name sorts the bills into red and not yet red.
        - $name turns a sheet sides to middle, for the second time in its life.
        - $name reads a catalogue of ladders as other people read about Venice.
        - $name glues the handle back on something.

  telephone:
    tags: [pastime]
    who: Felix
    hours: *daytime
    base: 0.42 - 0.1 * today(telephone)
    goal:
      at: study
      takes: round(random(2 h, 3 h))
      stop when: gong
      effects:
        - if: the letter.holder is me and chance(0.4)
          then:
            - the letter.place = here
            - say Felix leaves a letter from the bank under the telephone.
      text:
        - $name telephones a man called Bunny, who has just stepped out again.
        - $name tells the telephone that it is really just a question of timing.
        - $name rings round his friends. It is remarkable how many are abroad.
        - $name takes a call in the study, in the voice of someone who has just gone out.
        - $name waits by the telephone, drawing boxes inside boxes.
  play the piano:
    tags: [pastime]
    who: Felix
    hours: *waking
    base: 0.35
    goal:
      at: drawing room
      takes: *a-while
      stop when: gong
      effects:
        - if: the letter.holder is me and chance(0.3)
          then:
            - the letter.place = here
            - say Felix marks his place in the Schubert with a letter from the bank.
      text:
        - $name plays the first eight bars of a number of things.
        - $name plays Cole Porter, going round the dead notes from memory.
        - $name plays the piece he won the cup for. It is still, annoyingly, lovely.
        - $name looks inside the piano for the maker's name, and then looks the name up.
        - $name lies on the sofa with a drink on his chest, being no trouble.
        - $name picks out a hymn with one finger, and gives it a rumba bass.
        - $name finds the sherry where it was hidden from him in 1994.

  build the boat:
    tags: [pastime]
    who: Nell
    hours: *daytime
    base: 0.38
    goal:
      at: boathouse
      takes: *a-while
      stop when: gong
      text:
        - $name steams a plank and bends it, swearing gently, as one would to a horse.
        - $name works on the boat. It is in its sixth year, and wider than the boathouse door.
        - $name drives copper rivets. It can be heard on the mainland.
        - $name takes off the plank she put on yesterday.
        - $name caulks a seam, with the shipping forecast for company.
        - $name planes an oar until she is ankle deep in curls.
        - $name varnishes the transom, where the name will go when there is one.
        - >-
          $name sharpens every chisel she owns${if grudge(Idris) > 0.2 then ", with feeling"
          else ""}.
        - $name sits in the unfinished boat and steers it for a bit.
        - $name sews a sail, and some of her sleeve.
        - $name hunts the boathouse for the pencil behind her ear.
        - $name sands the hull, by hand, down one side and up the other.
  study charts:
    tags: [pastime]
    who: Nell
    hours: 20:45..22:00
    base: 0.35
    goal:
      at: drawing room
      takes: until 22:30
      text:
        - $name spreads a chart of the Azores on the hearthrug and lies on it.
        - $name reads the tide tables, and seems to find them funny.
        - $name splices rope by the fire, picking glue off her thumbs.

  survey:
    tags: [pastime]
    who: Idris
    roles: {room: places}
    hours: *daytime
    means: room in (drawing room, dining room, study, kitchen) and not Nell.knows(the sale)
    base: 0.4 - 0.05 * times(survey, room) - 0.05 * today(survey)
    goal:
      at: room
      takes: round(random(90 min, 3 h))
      stop when: gong
      effects:
        - if: the notebook.holder is me and chance(0.5)
          then:
            - the notebook.place = here
            - >-
              say Idris leaves his notebook in the $here. It says BIRDS on the cover, and nowhere
              else.
      text:
        - $name paces out the $here, in the manner of a man looking for a wren.
        - $name pushes a penknife into the $here skirting. It goes in up to the handle.
        - $name trains his binoculars on the $here ceiling.
        - $name sets a marble down on the $here floor and sadly watches it leave.
        - $name taps along the wall of the $here. Something taps back.
        - $name lifts a corner of the $here floor, and puts it back as one would a hat.
  watch birds:
    tags: [pastime]
    who: Idris
    hours: *daytime
    base: if weather is fair then 0.36 else 0.3
    goal:
      at: marsh
      takes: round(random(90 min, 3 h))
      stop when: gong
      text:
        - $name stands in the marsh where he can be seen from the boathouse, facing some birds.
        - $name observes a wader for twenty minutes. It is a post.
        - $name goes out on the marsh and rehearses a speech to a sheep.
        - $name loses a boot to the marsh, and stands a while on one leg, like the others.
        - $name is followed along the sea wall by a goose that seems to know all about him.
        - $name sits on the sea wall and looks at the house. It really is a lovely roofline.
        - $name sees something small and quick, and is surprised by how pleased he is.
  revise:
    tags: [pastime]
    who: Idris
    hours: 20:45..22:00
    base: 0.35
    goal:
      at: drawing room
      takes: until 22:30
      text:
        - $name gets as far as Ducks in the Observer's Book of Birds.
        - $name holds a book in front of him and looks at Nell round it.
        - $name takes the chair under the crack in the ceiling, so that nobody else will.

  cook:
    tags: [pastime]
    who: Mrs Oake
    hours: [10:45..12:30, 17:00..19:00]
    base: 0.6
    goal:
      at: kitchen
      takes: 3 h
      stop when: gong
      text:
        - $name puts the cabbage on, to give it a good run at it.
        - $name does something final to a rabbit.
        - $name makes pastry as if it had answered back.
        - $name smells yesterday's fish, and reaches for the curry powder.
        - $name kicks the range in the place where it is kicked.
        - $name counts heads, and adds water to the soup.
        - $name peels potatoes with the door ajar, so as not to miss anything.
  dust:
    tags: [pastime]
    who: Mrs Oake
    roles: {room: places}
    hours: *daytime
    means: room in (drawing room, dining room, study)
    base: 0.4 - 0.03 * times(dust, room)
    goal:
      at: room
      takes: round(random(95 min, 2 h))
      stop when: gong
      text:
        - $name dusts the $here, with particular attention to the wastepaper basket.
        - $name does the $here, moving the dust to where it will be less trouble.
        - $name polishes the $here keyhole.
        - $name takes the carpet sweeper round the $here, and round anyone in it.
        - $name winds the $here clock and sets it to kitchen time.
        - $name goes down the backs of the $here chairs, and is up by forty pence.
        - $name waters the fern in the $here, which died in the spring.
  wash up:
    tags: [pastime]
    who: Mrs Oake
    hours: 20:45..22:00
    base: 0.45
    goal:
      at: kitchen
      takes: 90 min
      text:
        - $name washes up, going over the evening plate by plate.
        - $name leaves the pans to soak and reads her own tea leaves. Visitors, again.
        - $name counts the spoons. It is nothing personal.

  investigate:
    tags: [pastime]
    who: Kit
    roles: {scene: places}
    hours: *daytime
    means: scene not in (upstairs, roof)
    base: 0.4 - 0.03 * times(investigate, scene)
    goal:
      at: scene
      takes: *a-while
      stop when: gong
      text:
        - $name searches the $here for a body.
        - $name stakes out the $here, with sandwiches.
        - $name draws a plan of the $here, marking an X to be going on with.
        - $name measures a footprint in the $here. It is $their own.
        - $name goes over the $here with Honor's reading glass.
        - $name reconstructs the crime in the $here, taking all the parts.
        - $name stretches a hair across the way into the $here, and waits.
        - $name collects a button from the $here and seals it in an envelope.
        - $name practises not being noticed in the $here. It is going very well.
        - $name times how long it takes to flee the $here.
        - $name revisits the $here, as the guilty always do.
        - $name tries the $here for secret passages.
  write up the case:
    who: Kit
    hours: 20:45..22:00
    base: 0.45
    goal:
      at: upstairs
      takes: 90 min
      text:
        - $name is sent to bed, and lists the suspects by torchlight. It is everyone.
        - $name writes up the day in lemon juice, and cannot read it back.
        - $name goes to bed with a tumbler, to listen to the wall.

  wait:
    who: Mr Lamb
    base: 0.3
    goal:
      at: study
      takes: until 17:00
      text: $name lays out the papers in the study, and moves them from under a drip.

events:
  # ---- Arrivals ----
  the curtain rises:
    at: day 1 17:00
    effects:                # the same people, but not always in the same frame of mind
      - Honor.doubt = random(0, 0.15)
      - Felix.shame = random(0, 0.3)
      - Idris.shame = random(0, 0.4)
      - say It belongs to Honor, who is eighty on Sunday. Her daughter Judith keeps the roof on it.
      - >-
        say Judith's daughter Nell is building a boat. Idris, the paying guest, says he is here for
        the birds.
    text: Scaup House has eleven bedrooms, four of them dry, and is an island twice a day.
  Felix arrives:
    at: day 1 19:10
    effects: [Felix enters, Kit enters]
    text: >-
      Honor's son Felix comes over the causeway with the sea closing behind him. He has brought
      Kit, who is eleven and a detective, and no present.
  Mr Lamb arrives:
    at: Monday 12:40
    effects: Mr Lamb enters
    text: A Mr Lamb arrives, with a briefcase. Honor says that he is here about the piano.

  the sign is delivered:    # one time in two, if anyone is still in the dark
    at: Monday 10:30
    when:
      - any(p in people where not p.knows(the sale))
      - chance(0.5)
    effects:
      for each: p in people
      do: p learns the sale
    text: A van brings a sign, SCAUP HOUSE HOTEL AND SPA, a month early. The driver asks for Idris.

  # ---- Each day ----
  morning:
    at: 08:15
    text:
      - >-
        $weekday. ${if weather is fair then "A high, rinsed sky, and the tide a long way out"
        else if weather is rain then "Rain, outdoors and in"
        else "Fog. The mainland has been taken away in the night"}.
      - >-
        $weekday ${if weather is fair then "is fine, and shows up the paintwork"
        else if weather is rain then "is wet. The buckets in the attic make a kind of tune"
        else "comes in white and muffled, with a foghorn somewhere under it"}.
      - >-
        $weekday, and ${if weather is fair then "so clear that one can count the caravans at
        Brancaster"
        else if weather is rain then "the rain is coming in sideways off the sea"
        else "the fog is up against the windows like cattle"}.
  the gong:
    at: [12:45, 19:15, 22:30]     # it is rung for bed as well
    effects: gong = yes
    text: ""
  breakfast is served:
    at: 08:30
    text:
      - Breakfast. There are kippers, and nobody is spoken to before the second cup.
      - Breakfast is porridge, which is cut and handed round.
      - The house comes down to breakfast. The toast has been ready for some time.
  lunch is served:
    at: 13:00
    effects: gong = no
    text:
      - They sit down to lunch. The pie was made for four, and is cut with a ruler.
      - Lunch is cold mutton and beetroot. Everything on the plate turns slowly pink.
      - The gong brings them in to lunch, which is last night's dinner under a crust.
  dinner is served:
    at: 19:30
    effects: gong = no
    text: >-
      ${if weekday is Sunday then "The birthday dinner. Honor puts out eighty candles with a table
      mat"
      else if weekday is Saturday then "Dinner. The soup is brown, and so, when it comes, is the
      fish"
      else "They sit down to dinner, spaced so as to miss the bucket"}.
  charades:
    at: Saturday 21:15
    when: feud is not raging
    text:
      - Charades. Judith does Bleak House by pointing.
      - Charades. Felix is given The Prodigal Son, and cannot think how to do it.
      - Charades. Idris draws The Birds, and nobody gets it.
  no charades:
    at: Saturday 21:15
    when: feud is raging
    text: Nobody suggests charades.
  the presents:
    at: Sunday 21:15
    effects: Honor.doubt += random(-0.1, 0.1)
    text: >-
      Honor opens her presents. Judith's is a photograph of the house, before the east wing went.
      ${if feud is raging then "Nobody can think of anything to sing"
      else "They sing, and she bears it"}.
  lights out:
    at: 23:00
    effects:
      - gong = no
      - weather = pick(fair, rain, fog)
    text:
      - The lamps go out, one by one, and the tide comes in round the house.
      - Everyone has gone up. The house ticks and drips and settles another hair to the east.
      - Bedtime. Out on the marsh something calls, and there is nobody awake to get its name wrong.

  # ---- Turning points: these wait for their `when`, which may never come ----
  Nell finds out:
    when:
      - Nell.knows(the sale) and not came clean
      - Nell.place is Idris.place and Nell.place not in (upstairs, nowhere)
      - Nell.doing is not meal
    once: yes
    effects: Nell must confront
    text: Nell has been very quiet.
  Judith adds it up:
    when: Judith.knows(the sale) and Judith.knows(the debt)
    once: yes
    effects: Judith.grudge(Felix) += 0.45
    text: Judith puts the sale beside the debt, and sees what her roof is going to pay for.
  Felix adds it up:
    when: Felix.knows(the sale)
    once: yes
    effects: Felix.shame += 0.25
    text: It had not occurred to Felix to wonder where his mother would find the money.
  the last straw:
    when:
      - Judith.grudge(Felix) >= 0.85
      - Judith.doing is meal and Felix.doing is meal
      - time in 13:35..13:45 or time in 20:35..20:45      # over the pudding
    once: yes
    effects: Judith must have it out
    text: Felix asks whether there is any cream.

  the curtain falls:
    when: house is not undecided
    effects:
      - if: house is sold
        then: say Scaup House reopens in two years as a hotel. The roof is never right again.
        else: say The house stays in the family, and goes on falling down at its own pace.
      - if: engaged
        then:
          - say Nell and Idris take the end off the boathouse, and launch her as the Curlew.
          - if: not Nell.knows(the sale)
            then: say He means to tell her about the survey any day now.
        else: say Nell finishes the boat, and sails it single-handed.
      - if: feud is mended
        then: >-
          say Felix gets a job, of a kind, and telephones Judith on Sundays. She lets it ring twice.
      - if: feud is raging
        then: say Judith and Felix next speak at a funeral, about the parking.
      - if: feud is simmering
        then: say Judith tells Felix that he must come again soon. There is always Christmas.
      - end story
    text: The tide turns, and those who are going must go.

# What `storyday sift` looks for. A word that is nobody's name is a part, cast by what happens.
stories:
  a secret passed on:
    beats:
      - {action: pry, who: finder, roles: {matter: news}}
      - {action: telling, who: finder, roles: {matter: news}}
  honesty rewarded:
    beats:
      - {action: confess, who: suitor}
      - {action: propose, who: suitor}
  found out and turned down:
    beats:
      - {action: confront, who: lady}
      - {action: refused propose, who: suitor, roles: {beloved: lady}}
  the worm turns:
    beats:
      - {action: needle, who: tease, roles: {victim: worm}}
      - {action: needle, who: tease, roles: {victim: worm}}
      - {action: have it out, who: worm, roles: {culprit: tease}}
  the air is cleared:
    beats:
      - {action: have it out, who: wronged, roles: {culprit: sinner}}
      - {action: make peace, who: sinner, roles: {sister: wronged}}
  a plea is heard:
    beats:
      - {action: plead, who: pleader}
      - {action: tear it up, who: Honor}
    within: 2 days
