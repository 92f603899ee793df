# A year among neighbours: calls, letters, quarrels, courtships and weddings. Write
# `include: [society]`, which brings in `temperaments`, `daily life` and `company`.
#
#   places:
#     assembly rooms: {tags: social}      # where strangers meet, as they do at any occasion
#     St Anne's: {tags: church}           # with none, a wedding is at the bride's house
#   characters:
#     Harriet: {place: Saltmarsh, tags: lady, relations: {kin: [Kitty, Mrs Averill]}}
#     Mrs Averill: {place: Saltmarsh, stats: {spouse: Mr Averill}}
#     Thorne: {place: Thorne Park, tags: gentleman, relations: {attraction: {lady: 0.2}}}
#   actions:
#     propose: {who: gentleman}
#
# People live where they start, unless you give them a `house`. They know only their kin, their own
# household, and those for whom you give them a `grudge` or some `esteem`, unless you say with whom
# they are `acquainted`. Kin of kin are kin.
#
# A kit cannot know who might love whom, so nobody courts until you give them some `attraction`.
# One side is enough: the other may be won. Kin, the married and children never court. A child is
# anyone under 18, or with the tag `child`. Whoever proposes is the wedding's `groom`, and the two
# live at the groom's house.
#
# The kit moves `esteem` only by memories, which fade. What your own actions add to it, or take
# from it, stays, and counts in who is called on, confided in and accepted.

include: [temperaments]

stats:
  house: nowhere            # where they sleep and eat; to send someone away, change it
  parish: nowhere           # where they would be married: by default, the nearest `church`
  spouse: nobody
  betrothed: nobody
  humour: {range: -1..1}    # what sort of day they are having, drawn afresh each night
  settled in: no

motives:
  loneliness: {drift: 0.004}              # a matter of days here, and not of hours
  anger: {drift: -0.1}                    # these two come of memories, below
  remorse: {drift: -0.1}
  grime: {drift: 0}                       # washing is taken as read

relations:
  kin: {start: no, mutual: yes}
  acquainted: {start: no, mutual: yes}
  esteem: {range: -1..1}

traits:
  child: {}

definitions:
  grown up: age >= 18 and me is not child
  at home: place is house and not during an occasion
  lives near(spot): distance(house, spot) <= 2 h
  receiving: at home and doing is leisure
  calling hours: hour in 14.5..16.5
  within call(x): (calling hours or x.place is place) and x.receiving and distance(me, x) <= 2 h
  to be found(x): within call(x) or (x.place is place and x.doing is leisure)
  far from(x): not lives near(x.house) and distance(me, x) > 2 h and x.place is x.house

  sore at(x): grudge(x) > 0.2
  on terms with(x): acquainted(x) and not sore at(x) and not x.sore at(me)
  friendly with(x): on terms with(x) and fondness(x) > 0.5 and esteem(x) > 0.15
  hostile to(x): sore at(x) and esteem(x) < -0.3
  just fell out with(x): remembers(a fresh wound, x) or x.remembers(a fresh wound, me)
  awkward with(x): since(refused propose, x) < 2 months or x.since(refused propose, me) < 2 months
  everyday with(x): acquainted(x) and not during an occasion
  news to(x, matter): >-    # hearsay is not repeated to those who have had it from someone else
    x.source(matter) is nobody or x.source(matter) is me or source(matter) is me
  odds of disliking(x): if x is proud or x is cruel then 0.5 else 0.3

  unattached: spouse is nobody and betrothed is nobody and grown up
  free to marry(x): unattached and x.unattached and not kin(x)
  has cooled toward(x): attraction(x) + esteem(x) / 2 < 0.1
  just married: spouse is not nobody and since(wedding) < 2 weeks
  out of reach(x): x is offstage or not x.unattached or memories(a refusal, x) > 1
  attentions to(x): times(court, x) + times(refused court, x)

# Every feeling that the kit gives is one of these, so `why` can say what it came of. Each holds
# in full while it `lasts`, and nobody has more than its `stacks` about one person.
memories:
  family:
    text: $other $~is family
    feelings: {fondness: 0.25, esteem: 0.3}
    stacks: 1
  one roof:
    text: $they and $other had lived under one roof
    feelings: {fondness: 0.1, esteem: 0.15}
    stacks: 1
  a good impression:
    text: $they took to $other from the first
    feelings: {fondness: "random(0, 0.2)", esteem: "random(0.05, 0.3)"}
    lasts: 6 months
    fades: 2 years
  a bad impression:
    text: $they took against $other from the first
    feelings: {fondness: -0.1, esteem: "random(-0.35, -0.1)"}
    lasts: 3 months
    fades: 1 year
  good company:
    text: $other was good company
    feelings: {fondness: 0.04, esteem: 0.02}
    lasts: 1 month
    fades: 2 months
    stacks: 5
  a kindness:
    text: $other was good to $them
    feelings: {fondness: 0.04, esteem: 0.04}
    fades: 4 months
  a confidence:
    text: $they and $other spoke from the heart
    feelings: {fondness: 0.08, esteem: 0.05}
    lasts: 3 months
    fades: 6 months
    stacks: 2

  a vexation:
    text: $other was tiresome
    feelings: {grudge: 0.05 * temper, esteem: -0.04}
    fades: 3 months
  a fresh wound:            # while it lasts, it is too soon to make it up
    text: $other's words had stung
    feelings: {grudge: 0.1, anger: 0.4}
    lasts: 2 weeks
    stacks: 1
  no apology:               # an apology takes this away
    text: $other had never said sorry
    feelings: {grudge: "random(0.2, 0.4) * temper"}
    lasts: 2 months
    fades: 8 months
    stacks: 2
  hard words:               # and leaves this
    text: $other had gone too far
    feelings: {esteem: -0.14, fondness: -0.06, grudge: 0.03}
    lasts: 3 months
    fades: 1 year
    stacks: 4
  a bad conscience:
    text: $they had been hard on $other
    feelings: {remorse: 0.3}
    lasts: 2 months
    fades: 4 months
    stacks: 1
  an apology made:
    text: $they had to beg $other's pardon
    lasts: 1 year

  a spark:
    text: $they had looked twice at $other
    feelings: {attraction: "random(0.05, 0.35)"}
    lasts: 6 months
    fades: 1 year
    stacks: 1
  a happy hour:
    text: an hour with $other had flown
    feelings: {attraction: "random(0.04, 0.16)", fondness: 0.03}
    lasts: 3 months
    fades: 6 months
    stacks: 6
  a doubt:
    text: an hour with $other had dragged
    feelings: {attraction: "random(-0.16, -0.06)"}
    lasts: 2 months
    fades: 4 months
    stacks: 5
  a refusal:
    text: $other would not marry $them
    feelings: {attraction: "random(-0.5, -0.1)"}
    lasts: 3 months
    fades: 1 year
  a lost hope:
    text: $they had once had hopes of $other
    feelings: {attraction: -0.5}
    lasts: 8 months
    fades: 1 year
  a rival's success:
    text: $other won the one that $they wanted
    feelings: {grudge: 0.3 * temper, esteem: -0.2}
    lasts: 2 months
    fades: 6 months
  a yes:
    text: $other said yes
    stacks: 1
  a promise:
    text: $they and $other gave each other their word
    feelings: {attraction: 0.2, fondness: 0.2, esteem: 0.2}
    stacks: 1
  a broken promise:
    text: $other broke off their engagement
    feelings: {grudge: 0.5 * temper, esteem: -0.4}
    lasts: 6 months
    fades: 2 years

events:
  settling in:              # at the start, and when someone first enters the story
    when: any(p in people where not p.settled in and p.place is not nowhere)
    text: ""
    effects:
      - for each: p in people where p.house is nowhere
        do: p.house = p.place
      - for each: p in people where p.parish is nowhere and p.nearest(church) is not p.place
        do: p.parish = p.nearest(church)
      - for each: p in people where p.spouse is not nobody and not p.settled in
        do: p.spouse.spouse = p
      - for each: link in people
        do:
          for each: p in people where p.kin(link)
          do:
            for each: q in people where q.kin(link) and q is not p
            do: p.kin(q) = yes
      - for each: p in people where not p.settled in
        do:
          - for each: q in people where q is not p and (q.kin(p) or q is p.spouse)
            do: [p.acquainted(q) = yes, p remembers family (q), q remembers family (p)]
          - for each: q in people where q is not p and q.house is p.house and not q.kin(p)
            do: [p.acquainted(q) = yes, p remembers one roof (q), q remembers one roof (p)]
          - for each: q in people where p.grudge(q) > 0 or p.esteem(q) != 0
            do: p.acquainted(q) = yes
          - p.settled in = yes

  the post comes:
    roles: {writer: people, reader: people}
    at: 09:00
    when: [reader is aware, reader.at home, writer.place is not reader.place]
    where: reader.house
    effects: reader remembers good company (writer)
    text:
      - retell: 6 months
        text:
          - There $~is a letter for $reader from $writer, and it $~is read twice.
          - $Reader $~knows $writer's hand from across the room, and $~lets the tea go cold.
          - A letter $~comes from $writer. $Reader $~reads out some of it.
          - $Reader $~hears from $writer, who $~has put all that $~matters in a postscript.
          - $Writer's letter $~has been out in the rain. $Reader $~makes out most of it.
          - $Reader $~has a letter from $writer, and $~carries it about all day.
          - $Reader $~has four pages from $writer, three of them about a cold.
          - A letter from $writer $~answers none of $reader's questions, and $~is very welcome.

  a letter comes:
    roles: {writer: people, reader: people, matter: news}
    at: 09:00
    when: [reader is aware, reader.at home, writer.place is not reader.place]
    where: reader.house
    effects: writer tells reader about matter
    text:
      - A letter from $writer $~tells $reader that $matter.
      - $Reader $~opens a letter from $writer, and $~sits down. It $~says that $matter.
      - $Reader $~reads, at the foot of $writer's second page, that $matter.

  wedding:
    roles: {bride: people, groom: people}
    at: 10:00
    lasts: 2 h
    where: if bride.parish is nowhere then bride.house else bride.parish
    guests: people where lives near(bride.house) and (acquainted(bride) or acquainted(groom))
    attend:
      base: 0.8
      motives: {esteem(bride): 0.5, esteem(groom): 0.5, grudge(bride): -0.4, grudge(groom): -0.4}
    effects:
      - bride.spouse = groom
      - groom.spouse = bride
      - for each: p in people where p is bride or p is groom
        do: [p.betrothed = nobody, p.house = groom.house]
      - for each: p in people where p.kin(bride) and not p.grown up
        do:
          if: not any(q in people where q.house is p.house and q.grown up)
          then: p.house = groom.house
    text:
      - $Bride and $groom $~are married. The ring $~is dropped only once.
      - $Bride $~marries $groom, in a voice that $~carries to the back.
      - $Groom and $bride $~are married, and $~look surprised at how little time it $~takes.
      - $Bride and $groom $~are married, and both $~sign with a shaking hand.

actions:

  # ---- At home --------------------------------------------------------------------------------
  # A year has a thousand meals, so the diary leaves them out. Further down, a long `retell` lets
  # small doings go untold once their lines are used, and a short one only takes the lines in turn.

  sleep:
    means: [as before, not during an occasion]
    goal: {at: house, effects: "humour = random(-1, 1)", text: ""}

  eat:
    means: [as before, not during an occasion]
    goal: {at: house, text: ""}

  be at home:               # when nothing presses; anything that scores more comes first
    tags: [leisure]
    means: not during an occasion
    base: 0.15
    goal: {at: house, takes: 2 h + roll(0, 30 min), text: ""}

  wash: no
  rest: no
  potter: no
  daydream: no
  snack: {means: [as before, at home], cooldown: 45 days, goal: {at: house, retell: 1 year}}

  # ---- Meeting people -------------------------------------------------------------------------

  seek company:
    hours: 09:30..11:30
    cooldown: 5 days
    means: [grown up, not during an occasion, nearest(social) is not house, travel <= 2 h]
    base: 0.05
    motives: {loneliness: 0.2 * sociability, humour: 0.1}
    goal: {takes: 1 h 30 min, effects: loneliness -= 0.1, text: ""}

  look in on the neighbours:              # so that strangers can meet with nowhere to do it
    tags: [sociable, daring]
    roles: {host: people where not acquainted(host)}
    hours: 14:30..19:00
    cooldown: 2 months
    means: [day > 30, within call(host), host.house is not house, grown up and host.grown up]
    base: -0.25
    motives: {loneliness: 0.15 * sociability, humour: 0.3}
    goal:
      at: host.house
      takes: 5 min
      text:
        - $Name $~decides that somebody $~has to be first, and $~knocks at $host's door.
        - $Name $~has passed $host's door often enough, and this time $~stops.
        - $Name $~brings round a parcel for $host that was left at the wrong house.

  be introduced:
    tags: [sociable]
    roles: {stranger: people here where approachable(stranger)}
    means: not acquainted(stranger)
    base: 0.35
    motives: {attraction(stranger): 0.5, humour: 0.15}
    goal:
      takes: 15 min
      joins: {stranger: always}
      effects:
        - acquainted(stranger) = yes
        - if: chance(odds of disliking(stranger))
          then: remember a bad impression (stranger)
          else: remember a good impression (stranger)
        - if: chance(stranger.odds of disliking(me))
          then: stranger remembers a bad impression
          else: stranger remembers a good impression
        - if: free to marry(stranger) and attraction(stranger) > 0 and chance(0.5)
          then: remember a spark (stranger)
        - if: free to marry(stranger) and stranger.attraction(me) > 0 and chance(0.5)
          then: stranger remembers a spark
        - say:
            - when: [esteem(stranger) > 0, stranger.esteem(me) > 0]
              text:
                - $Name and $stranger $~get on at once.
                - $Name and $stranger $~part with the feeling of having met before.
                - $Name and $stranger each $~hope to see more of the other.
                - $Name and $stranger $~are still talking when they $~have twice said goodbye.
            - when: [esteem(stranger) > 0, stranger.esteem(me) <= 0]
              text:
                - $Name $~thinks that it went very well. $Stranger $~does not.
                - $Name $~is charmed. $Stranger $~is looking for the door.
                - $Name $~likes $stranger, and $~does not notice that it $~is not returned.
            - when: [esteem(stranger) <= 0, stranger.esteem(me) > 0]
              text:
                - $Stranger $~is delighted. $Name $~has met better.
                - $Stranger $~hopes that they $~will meet again. $Name $~fears so.
                - $Stranger $~makes an effort, and $name $~can see it being made.
            - when: [esteem(stranger) <= 0, stranger.esteem(me) <= 0]
              text:
                - $Name and $stranger $~dislike each other, with great politeness.
                - $Name and $stranger $~agree on one thing, which $~is that once $~is enough.
      retell: 1 min
      text:
        - $Name $~is introduced to $stranger.
        - $Name and $stranger $~meet for the first time.
        - $Name $~makes the acquaintance of $stranger.
        - $Name $~learns that this $~is $stranger, and $~says how do you do.
        - $Name $~finds $themselves next to $stranger, and names $~are exchanged.

  pay a call:
    tags: [sociable]
    roles: {host: people where host.house is not house}
    hours: 14:30..19:00
    cooldown: 10 days
    means:
      - within call(host) and grown up and host.grown up
      - esteem(host) > 0 and on terms with(host) and not awkward with(host)
      - since(pay a call, host) > 3 weeks and since(refused pay a call, host) > 1 year
      - since(be introduced, host) > 3 days and not just married
    base: -0.15
    motives: {fondness(host): 0.3, esteem(host): 0.3, loneliness: 0.15 * sociability, humour: 0.15}
    goal:
      at: host.house
      takes: 1 h
      joins:
        host: {means: esteem(asker) > -0.15, base: 1}
      effects:
        - loneliness = 0
        - host.loneliness -= 0.5
        - remember good company (host)
        - host remembers good company
      retell: 6 months
      text:
        - $Name $~calls on $host for a quarter of an hour, and $~stays for four of them.
        - $Name $~calls on $host, and $~is given the best cup.
        - $Name $~returns a book to $host, and $~is asked what $they thought of the end.
        - $Name $~calls on $host, who $~pushes something under a cushion.
        - $Name $~takes $host a jar of something, and $~is told that $they should not have.
        - $Name $~calls, and $host $~shows $them what $~is to be done with the garden.
        - $Name $~is caught in a shower near $host's door, and $~is dried and given tea.
        - $Name $~calls on $host. The cat $~chooses $name, who $~cannot then leave.
        - $Name $~calls on $host with a message, and $~remembers it on the way out.
        - $Name $~sits an hour with $host, and between them they $~dispose of the parish.
        - $Name $~calls to borrow something, and $host $~turns out the house to find it.
        - $Name $~calls on $host, and $~admires the wrong picture.
        - $Name $~finds $host with a chimney smoking, and $~has views on chimneys.
        - $Name $~calls on $host, who $~has the kettle on before the knock.
        - $Name $~looks in on $host, and $~is made to try the new chair.
        - $Name $~calls on $host, and $~leaves a glove behind.
        - $Name $~calls, and $host $~gets out the cards.
        - $Name $~is walked round $host's house, to see where the damp $~has got to.
        - $Name $~calls on $host, and $~is consulted about a curtain.
        - $Name $~brings $host a cutting, with instructions.
        - when: [times(pay a call, host) == 0, host.times(pay a call, me) == 0, not kin(host)]
          retell: 0 min
          text:
            - $Name $~pays a first call on $host, and $~sits on the edge of the chair.
            - $Name $~calls on $host for the first time. The best room $~is opened.
            - $Name $~pays $host a first visit, and $~takes in everything.
      refused:
        effects: [remember a vexation (host), me must be at home]
        text:
          - $Name $~calls on $host, who $~is not at home, and $~can be seen at the window.
          - $Name $~calls on $host, and $~is kept on the step.
          - $Name $~calls. $Host $~has a headache, which $~lifts as the gate $~shuts.

  talk:
    hours: 09:00..24:00
    means:
      - since(talk, friend) > 10 days or (during an occasion and since(talk, friend) > 6 h)
      - since(be introduced, friend) > 6 h and since(pay a call, friend) > 6 h
      - esteem(friend) >= 0 and on terms with(friend) and not awkward with(friend)
    base: 0.1
    motives: {loneliness: 0.15 * sociability, fondness(friend): 0.1, esteem(friend): 0.2}
    goal:
      takes: 30 min + roll(0, 15 min)
      joins: {friend: always}
      effects:
        - loneliness -= 0.15
        - friend.loneliness -= 0.15
        - if: not kin(friend)
          then: [remember good company (friend), friend remembers good company]
      retell: 1 year
      text:
        - when: during an occasion
          retell: 6 months
          text:
            - $Name and $friend $~find a corner, and $~review the company.
            - $Name $~rescues $friend from a draught, and $~stays to talk.
            - $Name $~asks $friend who that $~is. $Friend was about to ask the same.
            - $Name and $friend $~agree that it $~is better attended than they expected.
            - $Name $~says something to $friend just as the room $~goes quiet.
            - $Name $~tells $friend, behind a hand, what all this must have cost.
            - $Name and $friend $~are pushed together by the crowd, and $~make the best of it.
            - $Name $~admires what $friend $~is wearing, and $~hears its history.
            - $Name and $friend $~stand by the door, and $~guess who $~will leave first.
            - $Name $~nods to $friend across the room, and by stages $~gets there.
        - when: during wedding and not just married and not friend.just married
          retell: 3 months
          text:
            - $Name $~tells $friend that $they saw it coming from the first.
            - $Name $~assures $friend that it $~is only a cold, and $~borrows a handkerchief.
            - $Name and $friend $~agree that it went off very well.
        - when: [not during an occasion, place is not house, place is not friend.house]
          text:
            - $Name $~runs into $friend, and they both $~forget their errands.
            - $Name and $friend $~meet by chance, and $~stand in everybody's way.
            - $Name $~falls in with $friend, and $~hears how things $~are at home.
            - $Name and $friend $~wait out the rain together.
            - $Name $~meets $friend, and they $~walk a little way together.
            - $Name and $friend $~read the notices, and $~disapprove of one.
            - $Name $~holds $friend's parcels, and $~is told what $~is in them.
            - $Name and $friend $~settle what the weather $~is going to do.

  gossip:
    hours: 15:00..22:00
    cooldown: 5 days
    means:
      - as before
      - acquainted(friend) and grown up and friend.grown up
      - news to(friend, matter)
    base: -0.15
    motives: {loneliness: 0.1 * sociability, fondness(friend): 0.3, humour: 0.15}
    goal:
      joins: {friend: always}
      effects: tell friend about matter

  confide:
    hours: 15:00..22:00
    cooldown: 2 months
    means:
      - friendly with(friend) and grown up and friend.grown up and not during an occasion
      - me is not sly and since(confide, friend) > 4 months and not awkward with(friend)
    base: -0.25
    motives: {fondness(friend): 0.25, esteem(friend): 0.3, loneliness: 0.05, humour: -0.12}
    goal:
      joins: {friend: always}
      effects: [loneliness = 0, remember a confidence (friend), friend remembers a confidence]
      retell: 1 year
      text:
        - $Name $~shuts the door, and $~tells $friend how things really $~stand.
        - $Name $~asks $friend whether this $~is all that there $~is going to be.
        - $Name $~tells $friend of a thing that $they did long ago, and $~is still ashamed of.
        - $Name $~lets $friend read a letter that was never sent.
        - $Name $~talks to $friend of someone who $~is dead, for the first time in years.
        - $Name $~owns to $friend that $they $~is less sure of things than $they $~sounds.
        - $Name $~tells $friend about the money. $Friend had guessed, and had said nothing.
        - $Name $~begins ‘You will think me a fool’, and $friend $~does not.
        - when: [sweetheart is not nobody, sweetheart is not friend, unattached]
          text:
            - $Name $~tells $friend about $sweetheart. $Friend $~tries to look surprised.
            - $Name $~asks $friend, for no reason, what people $~think of $sweetheart.
        - when: memories(a refusal) + memories(a lost hope) > 0 and unattached
          text: $Name $~tells $friend that $they $~is quite over it, and $~needs a handkerchief.

  # ---- Letters --------------------------------------------------------------------------------

  write a letter:
    roles: {friend: people}
    hours: 18:00..22:00
    cooldown: 2 weeks
    means:
      - far from(friend) and on terms with(friend) and grown up and at home
      - since(write a letter, friend) > 2 months
    base: -0.15
    motives: {fondness(friend): 0.3, esteem(friend): 0.2, attraction(friend): 0.3, humour: 0.1}
    goal:
      takes: 1 h
      effects: schedule the post comes (me, friend) in 3 days
      retell: 6 months
      text:
        - $Name $~writes to $friend that there $~is no news, and $~fills both sides.
        - $Name $~begins a letter to $friend with an apology for not having written.
        - $Name $~writes to $friend, and $~has to go up the margin.
        - $Name $~writes to $friend, $~seals it, and $~thinks of something else.
        - $Name $~writes $friend a cheerful letter, and $~feels the better for it.
        - $Name $~writes to ask when $friend $~is coming, but not in those words.
        - $Name $~sits up over a letter to $friend.
        - $Name $~spoils two sheets, and $~sends $friend the third.

  send news:
    tags: [gossip]          # so that those who keep things to themselves do so on paper too
    roles: {friend: people where far from(friend), matter: news}
    hours: 18:00..22:00
    cooldown: 2 weeks
    means:
      - on terms with(friend) and grown up and at home
      - not told(friend, matter) and not friend.told(me, matter) and not obvious(friend, matter)
      - news to(friend, matter)
    base: -0.05
    motives: {fondness(friend): 0.3, esteem(friend): 0.2, humour: 0.1}
    goal:
      takes: 1 h
      effects: schedule a letter comes (me, friend, matter) in 3 days
      text:
        - $Name $~writes to $friend that $matter.
        - $Name $~thinks that $friend had better know that $matter, and $~gets out the ink.
        - $Name $~writes to $friend that $matter, and $~underlines it.

  # ---- Falling out, and making it up ----------------------------------------------------------
  # A wrong leaves three memories: one that passes in a fortnight, one that waits for an apology,
  # and one that outlasts it.

  tease:
    hours: 15:00..22:00
    cooldown: 3 months
    means:
      - day > 7 and me is not shy and grown up and friend.grown up
      - on terms with(friend) and fondness(friend) > 0.35 and since(make up, friend) > 2 months
    base: -0.42
    motives: {humour: 0.6, grudge(friend): 0.3, attraction(friend): -0.1}
    goal:
      effects:
        if: chance(0.4 * friend.temper - 0.3 * friend.esteem(me) - 0.15 * friend.humour)
        then:
          - friend remembers a fresh wound
          - friend remembers no apology
          - friend remembers hard words
          - remember a bad conscience (friend)
          - say:
              - retell: 1 min
                text:
                  - It $~goes too far, and $friend $~leaves off smiling.
                  - It $~is the one subject on which $friend $~cannot be laughed at.
                  - $Friend $~says that it $~does not matter in the least, and $~is very pale.
                  - On another day $friend would have laughed.
                  - $Friend $~asks whether $name $~has quite finished.
        else: friend remembers good company
      retell: 1 min
      text:
        - $Name $~quizzes $friend about a new hat.
        - $Name $~tells the story of $friend and the goose.
        - $Name $~reads aloud some verses, which $~turn out to be $friend's.
        - $Name $~makes a match for $friend with the least likely person in the county.
        - $Name $~takes off $friend's walk.
        - $Name $~asks $friend to sing, knowing how $friend $~sings.
        - $Name $~reminds $friend of a prophecy that $friend once made.
        - $Name $~guesses $friend's age, generously.
        - $Name $~pretends not to be able to read $friend's handwriting.
        - $Name $~offers to have $friend's favourite remark framed.

  give offence:
    tags: [hurtful]
    roles: {victim: people here where approachable(victim)}
    hours: 10:00..24:00
    cooldown: 3 months
    means:
      - esteem(victim) < -0.1 and acquainted(victim) and not kin(victim) and victim is not spouse
      - not just fell out with(victim) and grown up and victim.grown up
    base: -0.03
    motives: {esteem(victim): -0.3, humour: -0.15 * temper, attraction(victim): -0.1}
    goal:
      takes: 10 min
      joins: {victim: always}
      effects:
        - victim remembers a fresh wound
        - victim remembers no apology
        - victim remembers hard words
        - remember a bad conscience (victim)
      retell: 1 min
      text:
        - $Name $~gives an opinion of $victim, not quite low enough.
        - $Name $~looks at $victim's offered hand until it $~is put away.
        - $Name $~asks $victim to say again who $victim.their people $~are.
        - $Name $~yawns in the middle of something that $victim $~cares about.
        - $Name $~says that some people $~will go anywhere, and $~looks at $victim.
        - $Name $~congratulates $victim on not minding what anybody $~thinks.
        - $Name $~moves $their chair, so as to have $their back to $victim.
        - $Name $~thanks $victim for an opinion that nobody had asked for.

  quarrel:
    hours: 10:00..22:00
    cooldown: 1 month
    means: [grudge(friend) > 0.3, acquainted(friend), "since(quarrel, friend) > 3 months"]
    base: -0.1
    motives: {anger: 0.1 * temper, grudge(friend): 0.3, fondness(friend): -0.2, humour: -0.2}
    goal:
      effects:
        - remember a fresh wound (friend)
        - remember hard words (friend)
        - remember a bad conscience (friend)
        - friend remembers a fresh wound
        - friend remembers no apology
        - friend remembers hard words
      retell: 1 min
      text:
        - $Name $~asks what $friend meant by it. $Friend $~explains, which $~is worse.
        - $Name and $friend $~quarrel, in whispers at first.
        - $Name $~has borne with $friend long enough, and $~says so, with dates.
        - $Name and $friend $~quarrel, and it $~goes back a good deal further than either knew.
        - $Name $~calls $friend a thing that $~cannot be taken two ways.
        - $Name and $friend $~have words. It $~ends with a door.
        - when: during an occasion
          retell: 3 months
          text: $Name and $friend $~quarrel in front of everybody. Nobody $~misses a word.

  brood:
    hours: 18:00..22:00
    cooldown: 6 weeks
    means: [sore at(culprit), at home]
    motives: {grudge(culprit): 0.2, humour: -0.1}
    goal:
      effects: []
      retell: 1 year
      text:
        - $Name $~thinks of the perfect answer to $culprit, some time too late.
        - $Name $~writes $culprit a stinging letter, and $~puts it on the fire.
        - $Name $~hears $culprit praised, and $~finds that $they $~is wanted elsewhere.
        - $Name $~has quite forgotten what $culprit said, and $~can repeat it word for word.
        - $Name $~cuts the bread as though it were $culprit.
        - $Name $~means to be very calm with $culprit, and $~practises it.
        - $Name $~decides to be magnanimous to $culprit, but not yet.
        - $Name $~explains the whole affair of $culprit to the cat.

  make up:
    roles: {friend: people}
    hours: 10:00..17:00
    cooldown: 3 weeks
    means:
      - friend.sore at(me) and acquainted(friend) and to be found(friend)
      - not just fell out with(friend) and since(make up, friend) > 1 month
    base: -0.15
    motives:
      remorse: 0.3
      fondness(friend): 0.3
      esteem(friend): 0.3
      grudge(friend): -0.1 * temper
      humour: 0.15
    goal:
      at: friend.place
      joins:
        friend:
          means: me is not unforgiving or grudge(asker) < 0.3
          base: 0.2
          motives: {fondness(asker): 0.2, esteem(asker): 0.2, grudge(asker): -0.15, humour: 0.1}
      effects:
        - forget a bad conscience (friend)
        - forget no apology (friend)
        - friend forgets no apology (me)
        - remember an apology made (friend)
        - friend.grudge(me) *= 0.5        # any that your own actions gave
      retell: 1 min
      text:
        - $Name $~asks $friend's pardon. It $~is given, though it $~will be a while mending.
        - $Name $~comes to $friend with no excuses, and they $~shake hands.
        - $Name $~owns to having missed $friend. They $~are careful with each other.
        - $Name $~takes back what $they said. $Friend $~lets $them have most of it.
        - $Name $~apologises to $friend, badly, and $friend $~sees what it $~costs.
        - $Name and $friend $~agree to be on speaking terms, and $~look for something to say.
      refused:
        effects: forget a bad conscience (friend)
        text:
          - $Name $~asks $friend's pardon, and $~is told that it $~is rather late for that.
          - $Name $~apologises. $Friend $~hears $them out, and $~asks if that $~is all.
          - $Name $~tries to make peace with $friend, who $~remembers the exact words.

  # ---- Courtship ------------------------------------------------------------------------------
  # A suitor has one `sweetheart` at a time. Each meeting may warm or cool either of them, and it
  # takes five before there can be a question.

  declare love: no          # here that is a proposal

  court:
    tags: [daring]          # and not `sociable` too, or the shy would never come to it
    roles: {friend: people where attraction(friend) > 0}
    hours: 10:00..22:00
    cooldown: 2 weeks
    means:
      - free to marry(friend) and (sweetheart is nobody or sweetheart is friend)
      - to be found(friend) and acquainted(friend) and not sore at(friend)
      - not just fell out with(friend) and not awkward with(friend)
      - since(court, friend) > 10 days and since(refused court, friend) > 1 month
      - since(be introduced, friend) > 3 weeks
      - not has cooled toward(friend) and not remembers(a lost hope, friend)
      - since(give up hope) > 1 month
    base: -0.06
    motives: {attraction(friend): 0.4, esteem(friend): 0.2, loneliness: 0.05, humour: 0.15}
    goal:
      at: friend.place
      joins:
        friend:
          means: [not sore at(asker), esteem(asker) + attraction(asker) + 0.2 * humour > 0.05]
          base: 1
      effects:
        - sweetheart = friend
        - loneliness = 0
        - if: chance(0.75 + 0.3 * esteem(friend))
          then: remember a happy hour (friend)
          else: remember a doubt (friend)
        - if: chance(0.65 + 0.3 * friend.esteem(me))
          then: friend remembers a happy hour
          else:
            - friend remembers a doubt
            - say:
                - retell: 2 months
                  text:
                    - $Friend $~is not sorry when it $~is time to go.
                    - $Friend $~notices, for the first time, how $name $~laughs.
                    - $Friend $~tries to imagine forty years of this.
                    - There $~is a silence, and $friend $~does not find it a comfortable one.
      retell: 1 min
      text:
        - $Name $~lends $friend a book, with a passage marked.
        - $Name $~walks $friend as far as the bridge, and then as far as the next one.
        - $Name $~turns the pages while $friend $~plays, and $~is late with every one.
        - $Name $~brings $friend flowers, and $~says that they $~are for the house.
        - $Name $~holds $friend's wool, and $~has never been so interested in anything.
        - $Name $~helps $friend over a stile, and $~is slow to give back the hand.
        - $Name $~asks what $friend $~is thinking, and really $~wants to know.
        - $Name $~tries to draw $friend, which $~calls for a great deal of looking.
        - $Name and $friend $~share an umbrella for some time after the rain $~stops.
        - $Name $~argues with $friend about a novel, and neither of them $~means the novel.
        - $Name $~shows $friend the view that $they $~likes best, and $~watches $friend.them see it.
        - $Name $~has walked some way to tell $friend a thing that could have waited.
        - when: during an occasion
          text:
            - $Name $~stays at $friend's side for longer than $~goes unnoticed.
            - $Name $~fetches $friend a glass of something, and then $~guards the next chair.
            - $Name $~talks to $friend as if the room were empty.
      refused:
        effects: [sweetheart = friend, remember a doubt (friend)]
        text:
          - $Name $~proposes a walk. $Friend $~thinks that it $~looks like rain.
          - $Name $~hopes for a word alone with $friend, who $~sees to it that there $~is none.
          - $Name $~has brought $friend a present, and $~takes it away again.
          - $Name $~says something tender, and $friend $~answers it with the price of coal.
          - $Name $~sits down by $friend, who $~remembers an errand.

  propose:
    roles: {beloved: people where beloved is sweetheart}
    hours: 10:00..17:00
    cooldown: 3 months
    means:
      - free to marry(beloved) and attentions to(beloved) >= 5 and within call(beloved)
      - not just fell out with(beloved) and since(court, beloved) > 3 days
    base: -0.3
    motives: {attraction(beloved): 0.5, esteem(beloved): 0.1, grudge(beloved): -0.3, humour: 0.12}
    goal:
      at: beloved.house
      takes: 1 h
      joins:
        beloved:            # the answer is yes if this beats `be at home`
          motives:
            attraction(asker): 0.2
            esteem(asker): 0.15
            fondness(asker): 0.05
            grudge(asker): -0.3
            humour: 0.03
      costs: [betrothed = beloved, beloved.betrothed = me]      # at once, to keep rivals off
      effects:
        - beloved.sweetheart = me
        - remember a yes (beloved)
        - remember a promise (beloved)
        - beloved remembers a promise
        - schedule wedding (beloved, me) in 6 weeks
        - for each: rival in people where rival.sweetheart is beloved
          do: rival remembers a rival's success
      interrupted:
        effects: [betrothed = nobody, beloved.betrothed = nobody]
      text:
        - $Name $~asks $beloved to marry $them. $Beloved $~says yes before the end of the question.
        - $Name $~proposes to $beloved, in the wrong order, and $~is accepted.
        - $Name $~proposes, and $beloved $~is so long about it that $they $~asks again. It $~is yes.
        - $Name $~sets out $their prospects, until $beloved $~stops $them by saying yes.
      refused:
        effects: [remember a refusal (beloved), humour = -1]
        text:
          - $Name $~asks $beloved to marry $them. $Beloved $~is honoured, and sorry, and $~will not.
          - $Name $~proposes. $Beloved had hoped that $they would not, and $~says no.
          - $Name $~offers $beloved marriage, $~is refused, and $~cannot find the door.

  give up hope:
    hours: 18:00..22:00
    means:
      - sweetheart is not nobody and unattached and at home
      - since(court) > 1 week and since(refused court) > 1 week and not awkward with(sweetheart)
      - out of reach(sweetheart) or has cooled toward(sweetheart)
    base: 0.15
    motives: {humour: -0.1}
    goal:
      effects: [remember a lost hope (sweetheart), sweetheart = nobody]
      retell: 1 min
      text:
        - $Name $~admits to $themselves that nothing $~will come of it with $sweetheart.
        - $Name $~puts away something that $sweetheart once touched, at the back of a drawer.
        - $Name $~resolves to think no more of $sweetheart, and $~makes a start.

  name the day:             # for those who start engaged, or whose wedding could not be held
    roles: {intended: people where intended is betrothed}
    hours: 10:00..22:00
    means:
      - not intended.remembers(a yes, me) and intended.place is not nowhere
      - not scheduled(wedding, me) and not scheduled(wedding, intended)
    base: 0.5
    goal:
      costs:
        - intended.betrothed = me
        - acquainted(intended) = yes
        - schedule wedding (intended, me) in 2 months
      text: $Name $~fixes a day for the wedding, and $~makes sure that it $~suits $intended.

  steal an hour:
    hours: 10:00..22:00
    means:
      - (friend is betrothed or friend is spouse) and since(steal an hour) > 3 weeks
      - on terms with(friend) and not just married and not during an occasion
    base: 0.1
    motives: {loneliness: 0.1, fondness(friend): 0.05, humour: 0.1}
    goal:
      effects: [loneliness = 0, remember good company (friend), friend remembers good company]
      retell: 1 year
      text:
        - when: friend is betrothed
          text:
            - $Name and $friend $~are left alone to draw up a list, and $~get as far as the heading.
            - $Name and $friend $~furnish a house, in their heads, beyond their means.
            - $Name $~tells $friend how many days it $~is. $Friend $~makes it one fewer.
        - when: friend is spouse
          text:
            - $Name $~reads aloud to $friend, who $~is asleep, and $~goes on anyway.
            - $Name and $friend $~find that they $~have each been giving way about the window.
            - $Name and $friend $~do the accounts, and $~stay friends.
            - $Name $~looks across at $friend, and $~is struck by $their luck.
            - $Name $~learns a new thing about $friend, and $~thinks that it $~can be borne.
            - $Name and $friend $~are asked out, and $~are both relieved to have a cold.

  break it off:
    roles: {intended: people where intended is betrothed}
    hours: 10:00..17:00
    means: not during an occasion
    base: 0.1
    motives: {esteem(intended): -0.4, grudge(intended): 0.3, attraction(intended): -0.1}
    goal:
      at: house
      costs:                # at once, so that the other cannot be doing the same
        - cancel wedding (me)
        - cancel wedding (intended)
        - intended.betrothed = nobody
        - intended.sweetheart = nobody
        - betrothed = nobody
        - sweetheart = nobody
        - forget a promise (intended)
        - intended forgets a promise (me)
        - remember a lost hope (intended)
        - intended remembers a lost hope
        - intended remembers a broken promise
      text:
        - $Name $~sends back $intended's ring. There $~will be no wedding.
        - $Name $~sends word to $intended that the engagement $~is at an end.

  # ---- People change --------------------------------------------------------------------------

  learn humility:
    once: yes
    hours: 18:00..22:00
    means: [me is proud, at home, 2 * memories(a refusal) + memories(an apology made) >= 2]
    base: 0.1
    motives: {humour: -0.1}
    goal:
      effects: become humble
      text: $Name $~goes over $their own conduct as if it were somebody else's, and $~is ashamed.

  learn patience:
    once: yes
    hours: 18:00..22:00
    means: [me is hot-tempered, at home, memories(an apology made) >= 3]
    base: 0.1
    motives: {humour: -0.1}
    goal:
      effects: me stops being hot-tempered
      text: $Name $~is tired of begging pardon, and $~sees that there $~is one way not to have to.

  find courage:
    once: yes
    hours: 18:00..22:00
    means: [me is shy, at home, memories(a confidence) + memories(a happy hour) >= 6]
    base: 0.1
    motives: {humour: 0.1}
    goal:
      effects: me stops being shy
      text: $Name $~cannot remember when $they last rehearsed a remark before making it.

  grow bitter:
    once: yes
    hours: 18:00..22:00
    means:
      - me is not unforgiving and at home
      - memories(hard words) >= 6 + memories(a kindness) + 3 * memories(a promise)
    base: 0.1
    motives: {humour: -0.1}
    goal:
      effects: become unforgiving
      text: $Name $~has made allowances for people long enough.

  lose heart:
    once: yes
    hours: 18:00..22:00
    means:
      - me is not gloomy and unattached and at home
      - memories(a refusal) + memories(a lost hope) >= 3
    base: 0.1
    motives: {humour: -0.1}
    goal:
      effects: become gloomy
      text: $Name $~concludes that some people $~are not meant to be happy, and that $they $~is one.

  take heart:
    once: yes
    hours: 18:00..22:00
    means: [me is gloomy, at home, 4 * memories(a promise) + memories(a confidence) >= 4]
    base: 0.1
    motives: {humour: 0.1}
    goal:
      effects: me stops being gloomy
      text: $Name $~catches $themselves looking forward to something.

  # ---- The habits of `temperaments`, at the pace of a year -------------------------------------
  # The cooldowns differ, so that they do not all fall on one day.

  keep out of the way: {cooldown: 41 days, goal: {retell: 1 year}}
  take a risk: {cooldown: 43 days, means: [as before, at home], goal: {retell: 1 year}}
  let things be: {cooldown: 44 days, means: [as before, at home], goal: {retell: 1 year}}
  fear the worst: {cooldown: 46 days, means: [as before, at home], goal: {retell: 1 year}}
  make merry: {cooldown: 47 days, means: [as before, at home, humour > 0], goal: {retell: 1 year}}
  make do: {cooldown: 48 days, means: [as before, at home], goal: {retell: 1 year}}
  laze: {cooldown: 49 days, means: [as before, at home], goal: {retell: 1 year}}
  find work to do: {cooldown: 50 days, means: [as before, at home], goal: {retell: 1 year}}
  flare up:
    cooldown: 51 days
    means: [as before, at home]
    goal:
      effects: {for each: p in witnesses, do: p remembers a vexation}
  hold forth:
    cooldown: 52 days
    means: [as before, acquainted(friend)]
    goal: {effects: friend remembers a vexation}
  give way:
    cooldown: 53 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers a kindness}
  do a good turn:
    cooldown: 39 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers a kindness}
  wound:
    cooldown: 54 days
    means: [as before, acquainted(friend)]
    goal: {effects: [friend remembers a vexation, friend remembers hard words]}
  take the most:
    cooldown: 55 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers a vexation}
  speak plainly:
    cooldown: 56 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers good company}
  play a trick:
    cooldown: 57 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers a vexation}
  pry:
    cooldown: 58 days
    means: [as before, on terms with(friend)]
  keep counsel:
    cooldown: 59 days
    means: [as before, everyday with(friend)]
    goal: {effects: friend remembers a kindness}
  make allowances:
    cooldown: 60 days
    means: [as before, everyday with(friend), not just fell out with(friend)]
    goal: {effects: [forget a vexation (friend), forget no apology (friend)]}
  keep score:
    cooldown: 61 days
    means: [as before, everyday with(friend)]
    goal: {effects: remember a vexation (friend)}
