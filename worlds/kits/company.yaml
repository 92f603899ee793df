# Talk, friendship, quarrels, making up, courtship and gossip. Write `include: [company]`.
#
# Tag a place `social` for people to gather there. They approach only those who are idle or busy
# with `leisure`, so give that tag to any action of yours that may be broken into.
#
# A kit cannot know who is a child, or whose cousin, so nobody courts until you give them some
# `attraction`. In your own file, give only what differs:
#
#   characters:
#     Ann: {stats: {temper: 2}, relations: {attraction: {Ben: 0.4}}}
#     Ben: {stats: {sociability: 0.5}, personality: {gossip: 0}}
#   actions:
#     tease: no

motives:
  loneliness: {start: 0.4, range: 0..1, drift: 0.05}
  anger:                    # it grows for as long as they bear anyone a grudge
    range: 0..1
    drift: if any(p in people where grudge(p) > 0.3) then 0.03 else -0.1
  remorse:                  # and this, for as long as anyone bears them one
    range: 0..1
    drift: if any(p in people where p.grudge(me) > 0.2) then 0.012 else -0.1

stats:
  sociability: 1            # how much loneliness weighs with this person
  temper: 1                 # how much anger does, and how easily they take offence
  sweetheart: nobody

relations:
  fondness: {start: 0.3, range: 0..1}
  grudge: {range: 0..1}
  attraction: {range: 0..1}

definitions:
  approachable(x): x.doing is leisure or x.doing is nothing
  on good terms with(x): grudge(x) <= 0.2 and x.grudge(me) <= 0.2

actions:

  # ---- Talk and friendship --------------------------------------------------------------------

  seek company:
    tags: [leisure]
    hours: 08:00..22:00
    means: loneliness > 0.3
    base: if place is nearest(social) then -1 else 0
    motives: {loneliness: 0.7 * sociability}
    goal:
      at: nearest(social)
      takes: 30 min
      text:
        - retell: 1 week
          text:
            - $Name $~looks in to see who $~is about.
            - $Name $~comes in search of company.
            - $Name $~has had enough of $their own thoughts.
            - $Name $~wanders in, ready to be talked to.
            - $Name $~turns up, on no particular business.
            - $Name $~takes a seat with a view of the door.
            - $Name $~drifts towards wherever the talk $~is likely to be.
            - $Name $~feels like seeing a face, and $~does not much mind whose.
            - $Name $~comes to hear if there $~is any news.
            - $Name $~arrives with the air of someone who $~is only passing.
        - when: count(people here) == 0 and day > 1
          retell: 1 week
          text: $Name $~comes looking for company, and $~has the place to $themselves.

  talk:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - loneliness > 0.25
      - on good terms with(friend)
      - since(talk, friend) > 12 h and since(refused talk) > 2 h
    motives: {loneliness: 0.8 * sociability, fondness(friend): 0.2}
    goal:
      takes: 30 min + roll(0, 45 min)
      joins:                # the friend weighs this against what they are doing
        friend: {base: 0.2, motives: {loneliness: 0.8 * sociability, fondness(asker): 0.2}}
      effects:
        - loneliness -= 0.5
        - friend.loneliness -= 0.4
        - fondness(friend) += random(0, 0.08)
        - friend.fondness(me) += random(0, 0.08)
      text:
        - $Name and $friend $~talk about nothing much, and $~enjoy it.
        - $Name $~asks $friend a small question and $~gets a long answer.
        - $Name and $friend $~disagree, comfortably, about the best way to do something.
        - $Name and $friend $~compare the first things that they $~can remember.
        - $Name $~makes $friend laugh, and $~spends some time trying to do it again.
        - $Name and $friend $~work out what they would do if they were in charge.
        - $Name $~describes a dream to $friend, who $~bears it well.
        - $Name and $friend $~try to remember someone's name.
        - $Name $~asks for $friend's advice, and $~explains why it $~will not do.
        - $Name and $friend $~find that they $~dislike the same things.
        - $Name $~teaches $friend a game, and $~loses.
        - $Name and $friend $~make a small bet, with no way of settling it.
        - $Name $~gets $friend on to a favourite subject, and $~sits back.
        - $Name and $friend $~plan the finest meal that either $~can think of.
        - $Name and $friend $~start on one subject and $~are surprised to end on another.
        - $Name $~sets $friend a riddle, and $~has to give a good many hints.
        - $Name and $friend $~compare scars.
        - $Name $~complains a little, and $friend $~complains a little back.
        - $Name $~explains something to $friend, with whatever $~is lying about.
        - $Name $~asks whether $friend $~believes in luck. It $~takes a while to settle.
        - $Name and $friend $~discuss a journey that neither $~is going to make.
        - $Name $~tells $friend about a remarkable aunt.
        - $Name and $friend both $~start to speak at once, and both $~give way.
        - $Name $~has a theory, and $friend $~has the time.
        - $Name and $friend $~agree that things used to be better made.
        - $Name $~lets $friend do the talking, and $~is thought very good company.
        - $Name and $friend $~get the giggles, and $~cannot afterwards say why.
        - $Name $~asks after $friend's health, and $~is given the full account.
        - when: times(talk, friend) > 2
          retell: 1 week
          text: $Name $~tells $friend a story. $Friend $~has heard it, but $~likes the middle.
        - when: times(talk, friend) > 1 and day > 3
          retell: 1 week
          text: $Name and $friend $~remember the same day quite differently.
        - when: fondness(friend) > 0.8
          retell: 1 week
          text: $Name $~begins a sentence and $friend $~finishes it, wrongly, and $~is let off.
        - when: hour > 20
          retell: 1 week
          text: $Name and $friend $~say good night, and $~talk for half an hour more.
        - when: loneliness > 0.9
          retell: 1 week
          text: $Name $~has a good deal saved up to say, and $friend $~gets all of it.
      refused:
        text:
          - $Name $~tries a remark on $friend, whose mind $~is elsewhere.
          - $Name would like to talk. ‘Later,’ $~says $friend.
          - $Name $~catches $friend's eye, but $~cannot keep it.

  confide:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - fondness(friend) > 0.55
      - on good terms with(friend)
      - since(confide) > 2 days and since(refused confide) > 1 day
    motives: {fondness(friend): 0.6, loneliness: 0.5 * sociability}
    goal:
      takes: 1 h
      joins:
        friend: {motives: {fondness(asker): 1}}
      effects: [loneliness = 0, friend.loneliness -= 0.3, friend.fondness(me) += 0.1]
      text:
        - $Name $~tells $friend something that $they $~has never told anyone.
        - $Name $~admits to $friend what $they $~is afraid of. $Friend $~does not laugh.
        - $Name and $friend $~sit together a long while, and $~do not need to say much.
        - $Name $~tells $friend what $they once hoped to be. $Friend $~says there $~is still time.
        - $Name $~shows $friend a keepsake, and $~explains whose it was.
        - $Friend $~asks how $name $~is, and $name $~gives the true answer.
        - when: times(confide, friend) > 1
          retell: 1 week
          text: $Name $~tells $friend the part that $they left out before.
      refused:
        text: $Name $~begins to tell $friend something that $~matters, but it $~is not the moment.

  # `news` is the secrets that someone knows, and what they have seen or heard of your `beliefs`.
  gossip:
    roles:
      friend: people here where approachable(friend)
      matter: news
    hours: 08:00..22:00
    means:
      - not told(friend, matter)
      - not obvious(friend, matter)
      - on good terms with(friend)
      - since(gossip) > 3 h and since(refused gossip) > 3 h
    base: 0.1
    motives: {loneliness: 0.5 * sociability, fondness(friend): 0.6}
    goal:
      takes: 15 min
      joins:
        friend:
          open to all: yes  # those who pass nothing on will still listen
          base: 0.5
          motives: {loneliness: 0.5 * sociability}
      effects:
        - tell friend about matter
        - loneliness -= 0.2
        - friend.fondness(me) += 0.03
      text:
        - $Name $~draws $friend aside, and $~says that $matter.
        - $Name $~asks whether $friend $~has heard that $matter.
        - $Name $~tells $friend, who $~is not to repeat it, that $matter.
        - $Name $~lets slip to $friend that $matter.
        - $Name $~makes $friend guess, and then $~cannot wait. It $~seems that $matter.
        - $Name $~is not one to talk, but $~feels $friend should know that $matter.
      refused:
        text:
          - $Name $~has something to tell $friend, who $~does not stop to hear it.
          - $Name $~asks whether $friend $~can keep a secret. $Friend would rather not.

  # ---- Quarrels -------------------------------------------------------------------------------
  # A joke goes wrong and leaves a grudge. Anger grows on one side and remorse on the other, and it
  # is a race between the quarrel and the apology.

  tease:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - since(tease) > 2 days and since(tease, friend) > 4 days
      - fondness(friend) > 0.35
      - on good terms with(friend)
      - loneliness < 0.25 and remorse < 0.1         # in high spirits
    base: 0.35
    motives: {grudge(friend): 0.3, attraction(friend): -0.3}
    goal:
      takes: 10 min
      joins: {friend: always}
      effects:
        if: chance(0.45 * friend.temper)
        then:
          - friend.grudge(me) += random(0.3, 0.5)
          - say:
              - $Friend $~does not find it funny.
              - $Friend $~laughs, a little late.
              - $Friend $~smiles, and $~will remember it.
              - $Friend had expected better of $name.
              - when: friend.grudge(me) > 0.45
                retell: 3 days
                text: $Friend $~goes very quiet.
        else:
          - friend.fondness(me) += 0.05
          - say:
              - $Friend $~takes it well.
              - $Friend $~has to laugh.
              - $Friend $~admits that there $~is something in it.
              - $Friend $~throws the nearest soft thing.
              - $Friend $~bows.
              - when: friend.fondness(me) > 0.5
                retell: 3 days
                text: $Friend $~gives as good as $friend.they $~gets.
      text:
        - $Name $~does an impression of $friend. It $~is very like.
        - $Name $~makes a joke at $friend's expense, and then $~explains it.
        - $Name $~finds a new name for $friend, and $~tries it out.
        - $Name $~points out a habit of $friend's, and $~starts keeping count.
        - $Name $~corrects the way that $friend $~says a word.
        - $Name $~tells $friend an enormous lie, and $~waits until it $~is believed.
        - $Name $~offers $friend some advice that was not asked for.
        - when: day > 4
          retell: 1 week
          text: $Name $~brings up something that $friend had hoped was forgotten.

  quarrel:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - grudge(friend) > 0.3 and anger > 0.3
      - since(quarrel, friend) > 2 days
    motives: {anger: temper, grudge(friend): 0.3, fondness(friend): -0.3}
    goal:
      takes: 15 min
      joins: {friend: always}
      effects:
        - anger = 0
        - grudge(friend) -= random(0.1, 0.3)
        - friend.grudge(me) += random(0.3, 0.6) * friend.temper
        - friend.fondness(me) -= 0.1
      text:
        - $Name $~has something to say to $friend, and it $~comes out louder than it was rehearsed.
        - $Name and $friend $~quarrel about a small thing, because of a larger one.
        - $Name $~tells $friend exactly what $they $~thinks. $Friend $~returns the favour.
        - $Name $~complains to $friend. Soon they $~are both saying ‘always’ and ‘never’.
        - $Name $~is icily polite to $friend, until $friend $~asks what the matter $~is.
        - $Name and $friend $~have it out, and each $~says one thing too many.
        - when: times(quarrel, friend) > 1
          retell: 1 week
          text: $Name and $friend $~have the old quarrel, with some new material.

  brood:
    roles: {culprit: people}
    hours: 08:00..22:00
    means: [grudge(culprit) > 0.2, since(brood) > 36 h]
    motives: {grudge(culprit): 0.9}
    goal:
      takes: 45 min
      effects: grudge(culprit) -= random(0, 0.05)
      text:
        - $Name $~goes over the case against $culprit, and it $~does not improve.
        - $Name $~is not thinking about $culprit. It $~takes all $their attention.
        - $Name $~wins an argument with $culprit, in $their head.
        - $Name $~draws up a list of $culprit's faults.
        - $Name $~tries to see it from $culprit's side, and $~does not care for the view.
        - $Name $~imagines $culprit being very sorry.

  make up:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - friend.grudge(me) > 0.2 and remorse > 0.4
      - since(refused make up) > 10 h
    motives: {remorse: 1, fondness(friend): 0.3, grudge(friend): -0.3 * temper}
    goal:
      takes: 30 min
      joins:
        friend:
          means: grudge(asker) * temper < 0.2 + fondness(asker)
          base: 0.8
      effects:
        - remorse = 0
        - grudge(friend) = 0
        - friend.grudge(me) = 0
        - fondness(friend) += 0.1
        - friend.fondness(me) += 0.1
      text:
        - $Name $~tells $friend that $they $~is sorry. $Friend $~lets a long speech go.
        - $Name $~brings $friend a peace offering. They $~share it.
        - $Name $~begins an apology, and $friend, to spare them both, $~finishes it.
        - $Name $~sits down beside $friend. After a while $friend $~moves up, and it $~is over.
        - $Name $~owns to having been in the wrong. $Friend $~insists on a share of it.
        - $Name $~asks $friend if they might start again, and they $~do.
        - when: times(make up, friend) > 0
          retell: 1 week
          text: $Name and $friend $~make it up again. They $~are getting good at it.
      refused:
        effects: [friend.grudge(me) *= 0.75, remorse -= 0.15]
        text:
          - $Name $~tries to apologise. $Friend $~is not ready to hear it.
          - $Name $~tells $friend ‘I am sorry, but’, and $~gets no further.
          - $Name $~holds out a hand. $Friend $~looks at it.

  # ---- Courtship ------------------------------------------------------------------------------

  court:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - attraction(friend) > 0 and sweetheart is nobody
      - on good terms with(friend)
      - since(court) > 18 h and since(refused court) > 18 h
    base: 0.2
    motives: {attraction(friend): 0.7, loneliness: 0.5}
    goal:
      takes: 1 h
      joins:
        friend:
          means: sweetheart is nobody
          motives: {fondness(asker): 1, attraction(asker): 1}
      effects:
        - loneliness = 0
        - friend.loneliness -= 0.3
        - attraction(friend) += random(0.05, 0.15)
        - friend.attraction(me) += random(0, 0.2)
      text:
        - $Name $~finds a reason to be where $friend $~is. $Friend $~does not examine it.
        - $Name and $friend $~take a walk, and $~come back the long way.
        - $Name $~gives $friend a small present, and $~says that it $~is nothing.
        - $Name and $friend $~talk in low voices, and $~lose track of the time.
        - $Name $~pays $friend a compliment, and $~gets most of the words in order.
        - $Name's hand $~is very near $friend's. Neither of them $~mentions it.
        - $Name $~looks up, and $~finds that $friend was already looking.
        - when: times(court, friend) > 2
          retell: 1 week
          text: $Name $~has remembered something that $friend said days ago. $Friend $~notices.
      refused:
        effects: attraction(friend) -= 0.1
        text:
          - $Name $~asks $friend to come for a walk. $Friend $~has things to do.
          - $Name $~has saved a place for $friend, who $~sits somewhere else.
          - $Name $~pays $friend a compliment. $Friend $~says ‘What?’, and the moment $~passes.

  declare love:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means: [attraction(friend) > 0.75, sweetheart is nobody, since(refused declare love) > 3 days]
    motives: {attraction(friend): 0.8, grudge(friend): -1}
    goal:
      takes: 30 min
      joins:
        friend:
          means: sweetheart is nobody and attraction(asker) - grudge(asker) > 0.35
          base: 1
      effects:
        - sweetheart = friend
        - friend.sweetheart = me
        - for each: rival in people where rival is not friend and rival.attraction(friend) > 0.3
          do:
            - rival.grudge(me) += rival.attraction(friend)
            - rival.attraction(friend) = 0
      text:
        - $Name $~has prepared a speech, and $~forgets it. $Friend $~says yes anyway.
        - $Name $~tells $friend of $their love, in very few words. They $~are enough.
        - when: day > 3
          retell: 1 week
          text:
            - $Name $~tells $friend that $they $~is in love. $Friend $~asks what took so long.
            - $Name $~says it at last, to the floor. $Friend $~says it back.
      refused:
        effects: [attraction(friend) = 0, loneliness = 1]
        text:
          - $Name $~tells $friend how $they $~feels. $Friend $~is very kind, and $~says no.
          - $Name $~speaks of love. $Friend would like to be able to, and $~cannot.

  steal an hour:
    roles: {friend: people here where approachable(friend)}
    hours: 08:00..22:00
    means:
      - friend is sweetheart and since(steal an hour) > 1 day
      - on good terms with(friend)
    base: 0.4
    motives: {loneliness: 0.5, fondness(friend): 0.3}
    goal:
      takes: 1 h
      joins: {friend: always}
      effects:
        - loneliness = 0
        - friend.loneliness = 0
        - fondness(friend) += 0.05
        - friend.fondness(me) += 0.05
      text:
        - $Name and $friend $~sit closer together than there $~is any need to.
        - $Name $~leans on $friend, who $~keeps very still so that it $~will last.
        - $Name and $friend $~make plans, some of them for years ahead.
        - $Name $~says something that would mean nothing to anyone else, and $friend $~laughs.
        - $Name $~straightens $friend's collar, which was straight.
        - when: times(steal an hour, friend) > 2
          retell: 1 week
          text: $Name and $friend $~go over how it began, and who knew first.

  # ---- With nobody to talk to -----------------------------------------------------------------

  daydream:
    hours: 08:00..22:00
    means: [loneliness > 0.7, count(people here) == 0, since(daydream) > 20 h]
    motives: {loneliness: 0.3}
    goal:
      takes: 1 h
      effects: loneliness -= 0.2
      text:
        - retell: 1 week
          text:
            - $Name $~makes up both halves of a conversation.
            - $Name $~wonders what became of an old friend.
            - $Name $~imagines living somewhere else.
            - $Name $~thinks of something funny, and $~saves it for later.
            - $Name $~thinks that someone called, but nobody did.
            - $Name $~is a long way off, and doing well there.

  pass the time:            # when nothing presses; the diary leaves it out
    tags: [leisure]
    base: 0.1
    goal: {takes: 30 min + roll(0, 1 h), text: ""}
