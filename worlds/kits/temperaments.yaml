# Twenty traits, in opposed pairs. Write `include: [temperaments]`, which brings in `daily life` and
# `company`, and give each person one or two:
#
#   characters:
#     Osip: {traits: [shy, honest]}
#   actions:
#     dance: {tags: [sociable, merry]}    # so the shy and the gloomy dance less
#
# A trait shows in three ways. It scales the actions that have its tags, yours included; it gives
# its bearer a habit of their own; and it has its own lines for what everybody does.

include: [daily life, company]

traits:                     # `work`, `shirk` and `lend a hand` count if you include the kit `work`
  shy: {opposite: bold, personality: {sociable: 0.4, daring: 0.4}}
  bold: {personality: {sociable: 1.3, daring: 1.5}}
  proud: {opposite: humble, personality: {showy: 1.5, yielding: 0.5}}
  humble: {personality: {showy: 0.3, yielding: 1.5}}
  kind: {opposite: cruel, personality: {helpful: 1.5, hurtful: 0.15, lend a hand: 1.5}}
  cruel: {personality: {helpful: 0.3, hurtful: 1.5, lend a hand: 0.3}}
  hot-tempered: {opposite: placid, personality: {angry: 1.6}}
  placid: {personality: {angry: 0.1}}
  gloomy: {opposite: cheerful, personality: {merry: 0.25, mournful: 1.5}}
  cheerful: {personality: {merry: 1.5, mournful: 0.15}}
  greedy: {opposite: frugal, personality: {indulgent: 1.6, thrifty: 0.3}}
  frugal: {personality: {indulgent: 0.2, thrifty: 1.5}}
  idle: {opposite: diligent, personality: {restful: 1.6, industrious: 0.3, work: 0.7, shirk: 2}}
  diligent: {personality: {restful: 0.2, industrious: 1.5, work: 1.3, shirk: 0.2}}
  honest: {opposite: sly, personality: {frank: 1.5, deceitful: 0}}
  sly: {personality: {frank: 0.5, deceitful: 1.6}}
  gossipy: {opposite: discreet, personality: {prying: 1.6, gossip: 2}}
  discreet: {personality: {prying: 0.2, gossip: 0}}
  forgiving: {opposite: unforgiving, personality: {vengeful: 0.1, yielding: 1.3}}
  unforgiving: {personality: {vengeful: 1.6, yielding: 0.6}}

actions:

  # ---- Habits, one to a trait -----------------------------------------------------------------
  # Each comes round about five times a week. Their hours differ, so that a day is not all habits.

  keep out of the way:
    hours: 10:00..22:00
    cooldown: 26 h
    means: [me is shy, count(people here) > 0]
    base: 0.45
    goal:
      takes: 1 h + roll(0, 1 h)
      effects: loneliness -= 0.3
      retell: 1 week
      text:
        - $Name $~hears voices coming, and $~takes a deep interest in the wall.
        - $Name $~finds the one seat from which nobody $~can catch $their eye.
        - $Name $~rehearses a greeting until the chance to use it $~has safely passed.
        - $Name $~wants something from across the room, but there $~are people in the way.
        - $Name $~stands at the edge of the company, holding a cup for protection.
        - $Name $~is waved at, and $~looks behind $them to see who $~is meant.
        - $Name $~stays behind a door until the passage $~is clear.
        - when: any(p in people here where attraction(p) > 0.4)
          text: >-
            $Name $~looks everywhere but at ${list(p in people here where attraction(p) > 0.4)},
            and $~is red to the ears.

  take a risk:
    tags: [daring]
    hours: 11:00..20:00
    cooldown: 30 h
    means: me is bold
    base: 0.3
    goal:
      takes: 30 min
      retell: 1 week
      text:
        - $Name $~climbs something high, to see whether it $~can be done.
        - $Name $~is told that a door $~is private, and $~comes back to say what $~is behind it.
        - $Name $~walks up to a dog that everyone else $~goes round.
        - $Name $~jumps a gap, and only then $~measures it.
        - $Name $~takes a dare before it $~has quite been offered.
        - $Name $~hears a noise in a dark corner, and $~goes in after it.
        - $Name $~walks along the top of a wall, there being a perfectly good path.

  hold forth:
    tags: [showy]
    roles: {friend: people here where approachable(friend)}
    hours: 09:30..22:00
    cooldown: 28 h
    means: [me is proud, since(hold forth, friend) > 2 days]
    base: 0.3
    goal:
      takes: 20 min
      joins: {friend: always}
      effects: [loneliness -= 0.2, friend.fondness(me) -= 0.02]
      text:
        - $Name $~explains to $friend who $their family $~are, from the beginning.
        - $Name $~allows $friend to admire something that $they $~has done.
        - $Name $~tells $friend of a compliment, which $they $~repeats only because it $~is true.
        - $Name $~is shown by $friend to be wrong, and $~has been saying so all along.
        - $Name $~mentions to $friend that $they $~is used to better.
        - $Friend $~offers a hand with something. $Name would sooner drop it, and $~does.
        - $Name $~waits for $friend to say good day first. It $~takes some time.

  give way:
    tags: [yielding]
    roles: {friend: people here where approachable(friend)}
    hours: 12:00..22:00
    cooldown: 28 h
    means: [me is humble, since(give way, friend) > 2 days]
    base: 0.3
    goal:
      takes: 10 min
      joins: {friend: always}
      effects: friend.fondness(me) += 0.03
      text:
        - $Friend $~praises $name, who $~says that anyone could have done it.
        - $Name $~gives $friend the good chair, and $~claims to prefer the stool.
        - $Name $~has an idea, and $~lets $friend go away as the author of it.
        - $Name $~asks $friend how to do a thing that $they $~does rather better.
        - $Name $~is right and $friend $~is wrong. $Name $~supposes that it was luck.
        - $Name $~holds a door for $friend, and then for everybody else.
        - $Friend $~asks what $name $~is good at. $Name $~tries honestly to think of something.

  do a good turn:
    tags: [helpful]
    roles: {friend: people here where approachable(friend)}
    hours: 10:30..22:00
    cooldown: 28 h
    means: [me is kind, since(do a good turn, friend) > 2 days]
    base: 0.3
    goal:
      takes: 20 min
      joins: {friend: always}
      effects: [friend.loneliness -= 0.2, friend.fondness(me) += 0.05]
      text:
        - $Name $~notices that $friend $~is cold, and $~finds $themselves too warm for a blanket.
        - $Name $~brings $friend something hot to drink, just before it $~is wanted.
        - $Name $~sews on a button for $friend, who had not missed it yet.
        - $Name $~has saved the better half of something for $friend.
        - $Name $~takes the heavy end of what $friend $~is carrying.
        - $Name $~gets a splinter out of $friend's thumb, talking gently of other things.
        - $Name $~passes on to $friend something nice that was said, a little improved.

  wound:
    tags: [hurtful]
    roles: {friend: people here where approachable(friend)}
    hours: 13:00..22:00
    cooldown: 30 h
    means: [me is cruel, since(wound, friend) > 2 days]
    base: 0.3
    goal:
      takes: 10 min
      joins: {friend: always}
      effects:
        - friend.grudge(me) += random(0.05, 0.25) * friend.temper
        - friend.fondness(me) -= 0.05
      text:
        - $Name $~finds the thing that $friend $~is least sure of, and $~leans on it.
        - $Name $~asks $friend to repeat a mistake, so as to enjoy it properly.
        - $Name $~tells $friend what people $~say, and $~watches it go in.
        - $Name $~lets $friend get to the end of a hope before laughing.
        - $Name $~admires $friend's courage in going about like that.
        - $Name $~sees $friend about to trip, and $~moves to where the view $~is better.
        - $Name $~holds something of $friend's just out of reach, until $friend $~says please.

  flare up:
    tags: [angry]
    hours: 09:00..21:00
    cooldown: 28 h
    means: me is hot-tempered
    base: 0.3
    motives: {anger: 0.3}
    goal:
      takes: 10 min
      effects:
        - for each: p in people here where p.doing is leisure
          do: p.grudge(me) += 0.04 * p.temper
      text:
        - $Name $~loses $their temper with a knot.
        - $Name $~slams a door, $~is not satisfied, and $~goes back to slam it again.
        - $Name $~kicks a bucket that $~turns out to be full.
        - $Name $~cannot find something, and $~accuses everyone. It $~is in $their hand.
        - $Name $~counts to ten, and $~gets as far as three.
        - $Name $~shouts that $they $~is not shouting.
        - $Name $~throws a spoon across the room, and $~has to go and fetch it.

  let things be:
    hours: 11:30..21:00
    cooldown: 30 h
    means: me is placid
    base: 0.45
    goal:
      takes: 30 min
      effects:
        - anger = 0
        - for each: p in people
          do: grudge(p) *= 0.8
      retell: 1 week
      text:
        - Something $~falls with a crash behind $name, who $~turns round in due course.
        - A wasp $~walks the length of $name's arm. $Name $~lets it finish.
        - $Name $~spills an hour's sorting on the floor, $~says ‘Well’, and $~begins again.
        - $Name $~is dripped on, and after some thought $~moves a little to the left.
        - $Name $~waits for something that $~is late, and would as soon wait as not.
        - $Name $~shuts $their finger in a lid, and $~regards it with mild interest.
        - There $~is a commotion somewhere. $Name $~expects that it $~will stop.

  fear the worst:
    tags: [mournful]
    hours: 11:00..22:00
    cooldown: 26 h
    means: me is gloomy
    base: 0.3
    goal:
      takes: 45 min
      retell: 1 week
      text:
        - $Name $~looks at the sky, and $~says that this $~will have to be paid for.
        - $Name $~finds a crack in the wall, and $~works out which way it $~will all fall.
        - $Name $~has a slight cough, and $~decides who $~is to have $their boots.
        - $Name $~sighs, and after a pause $~sighs the rest of it.
        - $Name $~sees something young and lively, and $~is sorry for it.
        - Nothing $~has gone wrong for some hours. $Name $~does not like it.
        - $Name $~composes $their epitaph, and $~doubts that it $~will be spelt right.

  make merry:
    tags: [merry]
    hours: 08:30..21:00
    cooldown: 28 h
    means: me is cheerful
    base: 0.3
    goal:
      takes: 20 min
      effects:
        - for each: p in people here where p.doing is leisure
          do: p.loneliness -= 0.1
      retell: 1 week
      text:
        - $Name $~whistles, and $~is not put off by having no tune.
        - $Name $~looks at the weather, and $~finds something to be said for it.
        - $Name $~breaks a dish, and $~is delighted with the size of the pieces.
        - $Name $~crosses the floor with a step or two more than $~are needed.
        - $Name $~laughs aloud at nothing, and $~offers to share it.
        - $Name $~has a feeling that something good $~is going to happen, and $~starts without it.
        - $Name $~finds a button, and $~calls it a lucky day.

  take the most:
    tags: [indulgent]
    roles: {friend: people here where approachable(friend)}
    hours: 14:00..22:00
    cooldown: 30 h
    means: [me is greedy, since(take the most, friend) > 2 days]
    base: 0.3
    goal:
      takes: 10 min
      joins: {friend: always}
      effects: friend.fondness(me) -= 0.03
      text:
        - $Name $~divides something equally with $friend, and $~takes the larger half.
        - $Name $~asks whether $friend $~is going to finish that, and $~has it before the answer.
        - $Name $~admires something of $friend's until it $~has to be handed over.
        - $Friend $~offers $name one. $Name $~takes one in each hand.
        - $Name $~counts what $they $~has, and then, less happily, what $friend $~has.
        - $Name $~hears $friend coming, and $~sits on the cake.
        - $Name $~has no use for what $friend $~is giving away, and $~takes all of it.

  make do:
    tags: [thrifty]
    hours: 10:00..21:00
    cooldown: 30 h
    means: me is frugal
    base: 0.3
    goal:
      takes: 45 min
      retell: 1 week
      text:
        - $Name $~puts a patch on a patch.
        - $Name $~straightens some bent nails, and $~files them by length.
        - $Name $~goes about putting out lights that nobody $~is strictly using.
        - $Name $~presses several ends of soap into one that $~will do.
        - $Name $~goes through $their spending, and $~finds an item to regret.
        - $Name $~is cold, and $~puts on another coat rather than another log.
        - $Name $~keeps a piece of string that $~is too short to use, with the others.

  laze:
    tags: [restful]
    hours: 09:00..20:00
    cooldown: 24 h
    means: me is idle
    base: 0.3
    goal:
      takes: 1 h + roll(0, 1 h)
      retell: 1 week
      text:
        - $Name $~drops something, and $~learns to do without it.
        - $Name $~is just going to get up, and $~keeps this up for an hour.
        - $Name $~watches a job that $~needs doing, in case it $~does itself.
        - $Name $~follows a patch of warmth across the floor, by inches.
        - $Name $~waits for somebody to pass who $~can be asked to shut the door.
        - $Name $~begins a yawn, and $~cannot be troubled to finish it.
        - $Name $~draws up a list of things to put off, or $~means to.

  find work to do:
    tags: [industrious]
    hours: 07:00..21:00
    cooldown: 22 h
    means: me is diligent
    base: 0.3
    goal:
      takes: 1 h + roll(0, 1 h)
      retell: 1 week
      text:
        - $Name $~scrubs a step that $~will only be trodden on.
        - $Name $~finishes the day's tasks, and $~makes a start on the next day's.
        - $Name $~cleans behind something that nobody $~has ever moved.
        - $Name $~sharpens everything in the place that $~has an edge.
        - $Name $~sits down to rest, $~sees dust, and $~is up again.
        - $Name $~does a thing well, and then $~does it over properly.
        - $Name $~makes a list, and $~puts the list on it, and $~crosses that off.

  speak plainly:
    tags: [frank]
    roles: {friend: people here where approachable(friend)}
    hours: 11:00..22:00
    cooldown: 28 h
    means: [me is honest, since(speak plainly, friend) > 2 days]
    base: 0.3
    goal:
      takes: 10 min
      joins: {friend: always}
      effects: friend.fondness(me) += random(-0.04, 0.08)
      text:
        - $Friend $~asks what $name really $~thinks, and $~is told.
        - $Name $~owns up to $friend about a breakage that would never have been noticed.
        - $Name $~finds a coin, and $~will not rest until $friend $~has denied losing it.
        - $Name $~tells $friend that there were twenty, and $~comes back to say nineteen.
        - $Name $~tries to tell $friend a polite untruth, and it $~will not come out.
        - $Name $~is winning a game with $friend, and $~points out an error in the score.
        - $Friend $~hopes that $friend.they $~is not being a bore. $Name $~says only a little.

  play a trick:
    tags: [deceitful]
    roles: {friend: people here where approachable(friend)}
    hours: 12:30..22:00
    cooldown: 28 h
    means: [me is sly, since(play a trick, friend) > 2 days]
    base: 0.3
    goal:
      takes: 15 min
      joins: {friend: always}
      effects:
        if: chance(0.25)
        then:
          - friend.grudge(me) += 0.25 * friend.temper
          - say:
              - $Friend $~works it out, a moment too late.
              - $Friend $~gives $name a long look.
              - $Friend $~resolves to count $friend.their fingers in future.
      text:
        - $Name $~lets $friend discover what a treat it would be to do $name's chores.
        - $Name $~tosses a coin with $friend, and $~calls it after it $~lands.
        - $Name $~swaps something with $friend, keeping a thumb over the crack.
        - $Name $~tells $friend three true things, so arranged as to make a false one.
        - $Name $~helps $friend to look for something that $~is up $their sleeve.
        - $Name $~flatters $friend, and a little later $~happens to need a favour.
        - $Name $~loses a small wager to $friend, and $~proposes a large one.

  pry:
    tags: [prying]
    roles: {friend: people here where approachable(friend)}
    hours: 09:00..22:00
    cooldown: 26 h
    means: [me is gossipy, since(pry, friend) > 2 days]
    base: 0.3
    goal:
      takes: 30 min
      joins: {friend: always}
      effects: loneliness -= 0.2
      text:
        - $Name $~names no names to $friend, but $~describes them closely.
        - $Name $~asks where $friend $~has been, and who else was there, and how they looked.
        - $Name $~has half a story, and $~tries it on $friend in hope of the other half.
        - $Name $~tells $friend who $~is not speaking to whom, and what they $~are not saying.
        - $Name $~swears $friend to secrecy, as $they $~has everyone.
        - $Name $~stops talking to $friend, the better to hear what $~is being said next door.
        - $Friend $~mentions a trifle. $Name $~is already looking round for someone to tell.

  keep counsel:
    roles: {friend: people here where approachable(friend)}
    hours: 15:00..22:00
    cooldown: 28 h
    means: [me is discreet, since(keep counsel, friend) > 2 days]
    base: 0.45
    goal:
      takes: 15 min
      joins: {friend: always}
      effects: friend.fondness(me) += 0.03
      text:
        - $Friend $~fishes for what $name $~knows, and $~is told about the weather.
        - $Friend $~says more than $friend.they meant to. $Name $~turns out not to have heard.
        - $Name $~hands $friend a paper that $friend.they dropped, folded and unread.
        - $Name $~coughs before coming round a corner, in case $friend $~needs the time.
        - $Friend $~asks who said so. $Name $~cannot at the moment recall.
        - $Name $~sees what $friend $~is hiding, and $~stands so that nobody else $~will.
        - $Friend $~asks if it $~is true. $Name $~agrees that it $~is a question.

  make allowances:
    roles: {friend: people here where approachable(friend)}
    hours: 13:30..22:00
    cooldown: 28 h
    means: [me is forgiving, since(make allowances, friend) > 2 days]
    base: 0.45
    motives: {grudge(friend): 1}
    goal:
      takes: 10 min
      joins: {friend: always}
      effects: [grudge(friend) = 0, friend.fondness(me) += 0.03]
      text:
        - $Friend $~treads on $name's foot, and $~is pardoned before the weight $~is off.
        - $Friend $~breaks something of $name's. $Name $~says that it had had a good life.
        - $Friend $~is short with $name, who $~puts it down to a bad night.
        - $Friend $~has kept $name waiting, and $~is not allowed to finish the excuse.
        - $Friend $~borrows something of $name's, $~loses it, and $~is lent another.
        - $Friend $~begs $name's pardon. $Name $~has to be reminded what for.
        - when: grudge(friend) > 0.15
          text: $Name $~looks for $their grudge against $friend, and $~lets it go unfound.
          retell: 3 days

  keep score:
    tags: [vengeful]
    roles: {friend: people here where approachable(friend)}
    hours: 12:00..22:00
    cooldown: 28 h
    means: [me is unforgiving, since(keep score, friend) > 2 days]
    base: 0.3
    goal:
      takes: 10 min
      joins: {friend: always}
      effects: grudge(friend) += 0.08 * temper
      text:
        - $Friend $~takes $name's seat by mistake. $Name $~says nothing, and $~notes the date.
        - $Friend $~jogs $name's elbow and $~apologises. The apology $~is received, not accepted.
        - $Friend $~forgets to thank $name. $Name $~will not.
        - $Friend $~interrupts $name, who $~adds it to the account.
        - $Friend $~gets $name's name slightly wrong, and it $~is noted.
        - $Name $~tells $friend of a wrong done to $them as a child, with the day of the week.
        - when: times(keep score, friend) > 0
          text: $Friend $~thinks that a small matter $~is forgotten. $Name $~has it by heart.
          retell: 1 week

  snack:                    # for the greedy, and for anyone with a large `appetite`
    tags: [indulgent]
    hours: [10:00..11:30, 15:00..17:30]
    means: [me is greedy or appetite > 1.4, since(snack) > 20 h, hunger > 0.2]
    base: 0.2
    motives: {hunger: 0.3 * appetite}
    goal:
      at: nearest(food)
      takes: 15 min
      effects: hunger -= 0.15
      retell: 1 week
      text:
        - $Name $~has a little something, to last until the next little something.
        - $Name $~evens up the edge of a pie until there $~is not much pie.
        - $Name $~looks into the larder, only to see that all $~is well, and $~comes out chewing.
        - $Name $~eats an apple, and some cheese for the apple, and some bread for the cheese.
        - $Name $~finds the remains of a pudding, and $~sees that they $~are not wasted.
        - $Name $~tastes what $~is cooking, several times, to be sure.
        - $Name $~cannot wait for the next meal, and $~does not.

  # ---- What everybody does, each in their own way -----------------------------------------------
  # A trait's lines wait for every few turns (that is the `%`), or one day would use them all up.

  eat:
    means: [as before, me is not frugal or since(eat) > 8 h]
    goal:
      retell: 1 week
      text:
        - as before
        - when: [me is shy, times(eat) % 9 == 0]
          text:
            - $Name $~goes without salt rather than ask for it.
            - $Name $~is given the wrong dish, and $~eats it quietly.
        - when: [me is bold, times(eat) % 9 == 0]
          text:
            - $Name $~tries the dish that nobody $~can identify.
            - $Name $~walks in on the cook, and $~suggests some changes.
        - when: [me is proud, times(eat) % 9 == 2]
          text:
            - $Name $~sits, and that end of the table $~becomes the head.
            - $Name $~eats as though conferring an honour on the food.
        - when: [me is humble, times(eat) % 9 == 2]
          text:
            - $Name $~takes the burnt piece, as the most suitable.
            - $Name $~eats at the draughty end, and $~thinks it very good of them to have $them.
        - when: [me is kind, times(eat) % 9 == 4]
          text:
            - $Name $~eats with one eye on whether there $~will be enough for the rest.
            - $Name $~asks for more of the dish that went wrong, for the sake of the cook.
        - when: [me is cruel, times(eat) % 9 == 4]
          text:
            - $Name $~eats slowly, in full view of a hungry dog.
            - $Name $~sends for the cook, and $~goes through the meal fault by fault.
        - when: [me is hot-tempered, times(eat) % 9 == 7]
          text:
            - $Name $~finds the soup too hot, and $~takes it personally.
            - $Name $~cuts up $their food as if it had started it.
        - when: [me is placid, times(eat) % 9 == 7]
          text:
            - $Name $~finds a beetle in the greens, and $~eats round it.
            - $Name $~is served last, and cold, and $~chews contentedly.
        - when: [me is gloomy, times(eat) % 9 == 7]
          text:
            - $Name $~eats, without expecting it to do any good.
            - $Name $~goes through $their food for the bone that $~will finish $them.
        - when: [me is cheerful, times(eat) % 9 == 7]
          text:
            - $Name $~declares it the best meal yet, and $~has not tasted it.
            - $Name $~beats time with a spoon until the food $~comes.
        - when: [me is greedy, times(eat) % 9 == 0]
          text:
            - $Name $~asks for a second helping while the first $~is being served.
            - $Name $~eats with one arm round the plate.
        - when: [me is frugal, times(eat) % 9 == 0]
          text:
            - $Name $~puts the butter on, and then $~scrapes it off for next time.
            - $Name $~eats half, and $~wraps up the other half.
        - when: [me is idle, times(eat) % 9 == 2]
          text:
            - $Name $~dines on what $~can be reached without leaning.
            - $Name $~leaves the nuts, on account of the shells.
        - when: [me is diligent, times(eat) % 9 == 2]
          text:
            - $Name $~eats with one hand, and $~gets on with something with the other.
            - $Name $~has the plate washed almost before it $~is empty.
        - when: [me is honest, times(eat) % 9 == 4]
          text: $Name $~is asked by the cook how it $~is, and unfortunately $~says.
        - when: [me is sly, times(eat) % 9 == 4]
          text: $Name $~is served, $~changes places, and $~is served again.
        - when: [me is gossipy, times(eat) % 9 == 2]
          text: $Name $~lets $their food go cold, for fear of chewing over something good.
        - when: [me is discreet, times(eat) % 9 == 2]
          text: $Name $~finds a hair in the dish, and nobody ever $~knows.
        - when: [me is forgiving, times(eat) % 9 == 7]
          text: $Name $~has gravy spilt down $their back, and $~hopes that nobody was scalded.
        - when: [me is unforgiving, times(eat) % 9 == 7]
          text: $Name $~passes over a dish that disagreed with $them once, as a child.

  sleep:
    goal:
      retell: 1 week
      text:
        - as before
        - when: [me is shy, day % 4 == 2]
          text: $Name $~slips off to bed, to avoid the business of saying good night.
        - when: [me is bold, day % 4 == 2]
          text: $Name $~goes to bed with the door unbarred, rather hoping for burglars.
        - when: [me is proud, day % 4 == 0]
          text: $Name $~retires, and $~reviews the day, and $~finds that $they came well out of it.
        - when: [me is humble, day % 4 == 0]
          text: $Name $~goes to bed, and $~takes up as little of it as possible.
        - when: [me is kind, day % 4 == 2]
          text: $Name $~leaves a light for anyone who $~may be up later, and $~goes to bed.
        - when: [me is cruel, day % 4 == 2]
          text: $Name $~thinks of a thing that $~will really hurt, and $~drops off smiling.
        - when: [me is hot-tempered, day % 4 == 0]
          text: $Name $~goes to bed, and $~has it out with the pillow.
        - when: [me is placid, day % 4 == 0]
          text: $Name $~goes to sleep under a banging shutter.
        - when: [me is gloomy, day % 4 == 0]
          text: $Name $~goes to bed, one day nearer the end.
        - when: [me is cheerful, day % 4 == 0]
          text: $Name $~goes to bed, so that the morning $~will come sooner.
        - when: [me is greedy, day % 4 == 2]
          text: $Name $~goes to bed with all the spare blankets and something to eat.
        - when: [me is frugal, day % 4 == 2]
          text: $Name $~goes to bed in the dark, knowing the way.
        - when: [me is idle, day % 4 == 0]
          text: $Name $~goes to bed dressed, to save trouble at both ends.
        - when: [me is diligent, day % 4 == 0]
          text: $Name $~lays out the morning's work, and $~goes to bed beside it.
        - when: [me is honest, day % 4 == 2]
          text: $Name $~goes to bed with nothing on $their conscience, having checked.
        - when: [me is sly, day % 4 == 2]
          text: $Name $~goes to bed, and $~snores for a while before going to sleep.
        - when: [me is gossipy, day % 4 == 0]
          text: $Name $~stays awake until $they $~has heard who $~comes in last.
        - when: [me is discreet, day % 4 == 0]
          text: $Name $~goes to bed, and $~does not talk even in $their sleep.
        - when: [me is forgiving, day % 4 == 2]
          text: $Name $~lets everybody off, and $~goes to sleep.
        - when: [me is unforgiving, day % 4 == 2]
          text: $Name $~counts old injuries, as others $~count sheep.

  rest:
    tags: [restful]

  potter:
    tags: [industrious]

  seek company:
    tags: [as before, sociable]
    goal:
      retell: 1 week
      text:
        - as before
        - when: me is shy
          text:
            - $Name $~comes as far as the door, twice, and the third time $~comes in.
            - $Name $~creeps in behind somebody larger.
        - when: me is bold
          text: $Name $~walks in as though expected.
        - when: me is proud
          text: $Name $~pauses in the doorway, to give people time to notice.
        - when: me is gloomy
          text: $Name $~looks in, to see who $~is left.
        - when: me is gossipy
          text: $Name $~arrives, and $~counts heads, and $~wonders about the missing ones.

  talk:
    tags: [sociable]
    means:
      - as before
      - me is not shy or since(talk) > 2 days
      - friend is not shy or friend.since(talk) > 30 h
    goal:
      retell: 1 week
      text:
        - as before
        - when: me is shy
          text:
            - $Name $~has a remark ready for $friend, and $~delivers it to $friend.their shoes.
            - $Name $~says something to $friend, and $~has to say it again, audibly.
            - $Name $~gets through a whole talk with $friend, and $~goes over it for mistakes.
        - when: friend is shy
          text:
            - $Name $~talks to $friend, who $~thinks of an answer just too late each time.
            - $Name $~gets three words out of $friend, and a blush.
            - $Name $~asks $friend's opinion. $Friend $~looks round for a way out.
            - $Name $~chats to $friend, who $~nods a good deal and $~twists a button.
            - $Name $~waits, and by degrees $friend $~comes out, like a snail.
        - when: [me is bold, times(talk) % 3 == 0]
          text:
            - $Name $~asks $friend the question that everyone else $~is too polite to.
            - $Name $~sits down by $friend uninvited, and $~begins in the middle.
            - $Name $~proposes a scheme to $friend, in which they might both be killed.
        - when: [friend is bold, friend.times(talk) % 3 == 1]
          text: $Name $~wonders whether one would dare. $Friend $~is already standing up.
        - when: [me is proud, times(talk) % 3 == 0]
          text:
            - $Name $~talks to $friend from a slight height.
            - $Name $~turns the talk to $friend, and $~asks what $friend.they $~thinks of $name.
            - $Name $~tells $friend how it would have been done if $they had been asked.
        - when: [friend is proud, friend.times(talk) % 3 == 1]
          text:
            - $Name $~tells $friend a piece of news. $Friend $~has, of course, long known.
            - $Name $~offers $friend a compliment, and $friend $~finds it accurate.
        - when: [me is humble, times(talk) % 3 == 0]
          text:
            - $Name $~ventures an opinion to $friend, and $~offers to take it back.
            - $Name $~asks $friend all about $friend.themselves, and $~feels lucky to be told.
        - when: [friend is humble, friend.times(talk) % 3 == 1]
          text: $Name $~learns by accident of something fine that $friend once did.
        - when: [me is kind, times(talk) % 3 == 0]
          text:
            - $Name $~asks what $~is troubling $friend, and $~stays for the answer.
            - $Name $~laughs at $friend's joke, which $~needs it.
            - $Name $~finds out what $friend $~is good at, and $~asks about that.
        - when: [friend is kind, friend.times(talk) % 3 == 1]
          text:
            - $Name $~runs somebody down to $friend, who $~thinks that they $~are only tired.
            - $Name $~talks to $friend, and $~comes away feeling a better sort of person.
        - when: [me is cruel, times(talk) % 3 == 0]
          text:
            - $Name $~amuses $friend with an account of someone's misfortune, doing the limp.
            - $Name $~is charming to $friend, and $~learns where it would hurt.
        - when: [friend is cruel, friend.times(talk) % 3 == 1]
          text: $Name $~stumbles over a word. $Friend $~uses it for the rest of the talk.
        - when: [me is hot-tempered, times(talk) % 3 == 0]
          text:
            - $Name $~agrees with $friend so violently that people $~look round.
            - $Name $~tells $friend about a small annoyance, and $~is furious all over again.
        - when: [friend is hot-tempered, friend.times(talk) % 3 == 1]
          text: $Name $~talks to $friend as one $~carries a full pan.
        - when: [me is placid, times(talk) % 3 == 0]
          text:
            - $Name $~tells $friend of a disaster, in the tone of one giving a recipe.
            - $Name $~is contradicted by $friend, and $~says that very likely that $~is so.
        - when: [friend is placid, friend.times(talk) % 3 == 1]
          text: $Name $~tries to get a rise out of $friend. It $~is like poking a pond.
        - when: [me is gloomy, times(talk) % 3 == 0]
          text:
            - $Name $~tells $friend how it $~will all end.
            - $Name $~remarks that $friend $~looks well, as people often $~do just beforehand.
            - $Name $~gives $friend the latest deaths, and a guess at the next.
        - when: [friend is gloomy, friend.times(talk) % 3 == 1]
          text:
            - $Name $~says that it $~is a fine day. $Friend $~says that it $~is early yet.
            - $Name $~shows $friend the bright side. $Friend $~points out the damp on it.
        - when: [me is cheerful, times(talk) % 3 == 0]
          text:
            - $Name $~tells $friend of a mishap, and $~can hardly finish for laughing.
            - $Name $~assures $friend that it $~will all come right, and then $~asks what it $~is.
        - when: [friend is cheerful, friend.times(talk) % 3 == 1]
          text: $Name $~brings $friend a grievance, and $~cannot keep it up.
        - when: [me is greedy, times(talk) % 3 == 0]
          text:
            - $Name $~asks who $~is to have $friend's things, in the event of anything.
            - $Name $~tells $friend what $they would buy first, and second, and ninth.
        - when: [friend is greedy, friend.times(talk) % 3 == 1]
          text: $Name $~mentions a legacy, and $~has all of $friend's attention.
        - when: [me is frugal, times(talk) % 3 == 0]
          text:
            - $Name $~asks what $friend paid for that, and $~has to sit down.
            - $Name $~tells $friend four uses for a stale crust.
        - when: [friend is frugal, friend.times(talk) % 3 == 1]
          text: $Name $~passes the time of day with $friend, who $~likes it for being free.
        - when: [me is idle, times(talk) % 3 == 0]
          text:
            - $Name $~talks to $friend lying down, and $~leaves the ends off the sentences.
            - $Name $~describes to $friend a great work that $they $~is thinking of beginning.
        - when: [friend is idle, friend.times(talk) % 3 == 1]
          text: $Name $~suggests a stroll. $Friend $~offers to hear about it afterwards.
        - when: [me is diligent, times(talk) % 3 == 0]
          text:
            - $Name $~talks to $friend, and $~gets a basket of mending done meanwhile.
            - $Name $~gives $friend something to hold, since they $~are only talking.
        - when: [friend is diligent, friend.times(talk) % 3 == 1]
          text: $Name $~has to follow $friend from task to task to finish a story.
        - when: [me is honest, times(talk) % 3 == 0]
          text:
            - $Name $~spoils a good story for $friend by keeping to what happened.
            - $Name $~admits to $friend that $they $~has not been listening.
        - when: [friend is honest, friend.times(talk) % 3 == 1]
          text: $Name $~says ‘You know how it is.’ $Friend $~says no.
        - when: [me is sly, times(talk) % 3 == 0]
          text:
            - $Name $~puts an idea into $friend's head, and $~is surprised to find it there.
            - $Name $~tells $friend about $their childhood, or somebody's.
        - when: [friend is sly, friend.times(talk) % 3 == 1]
          text: $Name $~chats with $friend, and $~seems afterwards to have promised something.
        - when: [me is gossipy, times(talk) % 3 == 0]
          text:
            - $Name $~takes $friend through the neighbours, in order.
            - $Name $~lowers $their voice to $friend, so that it $~carries better.
        - when: [friend is gossipy, friend.times(talk) % 3 == 1]
          text: $Name $~says ‘I should not tell you this’, and $friend $~draws up a chair.
        - when: [me is discreet, times(talk) % 3 == 0]
          text:
            - $Name $~talks pleasantly with $friend, and nothing in it could be repeated.
            - $Name $~steers $friend round a subject, without seeming to touch the reins.
        - when: [friend is discreet, friend.times(talk) % 3 == 1]
          text: $Name $~drops something private into $friend, as down a well.
        - when: [me is forgiving, times(talk) % 3 == 0]
          text:
            - $Name $~speaks warmly to $friend of someone who once robbed $them.
            - $Name $~tells $friend that people mostly $~do not mean it.
        - when: [friend is forgiving, friend.times(talk) % 3 == 1]
          text: $Name $~says a clumsy thing, and $friend $~answers the thing that was meant.
        - when: [me is unforgiving, times(talk) % 3 == 0]
          text:
            - $Name $~lists for $friend the people to whom $they $~does not speak, and since when.
            - $Name $~tells $friend that $they never $~bears a grudge, and $~gives instances.
        - when: [friend is unforgiving, friend.times(talk) % 3 == 1]
          text: $Name $~says that life $~is too short for feuds. $Friend $~has found the time.

  confide:
    tags: [frank]
    means: [as before, me is not sly, me is not shy or fondness(friend) > 0.8]
    goal:
      text:
        - as before
        - when: me is shy
          retell: 1 week
          text: $Name $~tells $friend, in a rush, some of the things that $they $~has not said.
        - when: me is proud
          retell: 1 week
          text: $Name $~admits to $friend that $they $~may once have been mistaken.
        - when: me is gloomy
          retell: 1 week
          text: $Name $~confesses to $friend that $they ${was|were} happy once, and it passed.
        - when: friend is kind
          retell: 1 week
          text: $Name $~tells $friend the worst, and $friend $~moves a little nearer.
        - when: friend is gossipy
          retell: 1 week
          text: $Name $~opens $their heart to $friend, whose lips $~move, getting it exact.

  gossip:
    tags: [sociable]

  tease:
    tags: [hurtful, merry]
    means: [as before, me is not shy]
    goal:
      effects:
        - as before
        - if: friend is hot-tempered or friend is proud
          then: friend.grudge(me) *= 1.3
      text:
        - as before
        - when: me is cruel
          retell: 1 week
          text: $Name $~makes a joke about $friend, and $~leaves the point in.
        - when: me is proud
          retell: 1 week
          text: $Name $~is gracious to $friend about $friend.their upbringing.

  quarrel:
    tags: [angry]
    goal:
      text:
        - as before
        - when: me is hot-tempered
          retell: 1 week
          text: $Name $~goes off at $friend like a chestnut in the fire.
        - when: me is proud
          retell: 1 week
          text: $Name $~asks whether $friend $~knows to whom $friend.they $~is speaking.
        - when: me is shy
          retell: 1 week
          text: $Name, trembling, $~tells $friend that it was not very nice.
        - when: friend is placid
          retell: 1 week
          text: $Name $~quarrels with $friend, and $~has to do nearly all of it.

  brood:
    tags: [mournful, vengeful]
    goal:
      text:
        - as before
        - when: me is unforgiving
          retell: 1 week
          text: $Name $~takes out $their grudge against $culprit, and $~oils it.
        - when: me is proud
          retell: 1 week
          text: $Name $~considers $culprit beneath $their notice, at length.
        - when: me is gloomy
          retell: 1 week
          text: $Name $~reflects that $culprit $~is only what one $~has to expect.

  make up:
    tags: [yielding]
    goal:
      joins:
        friend:
          means: [as before, me is not unforgiving or grudge(asker) < 0.27]
      text:
        - as before
        - when: me is proud
          retell: 1 week
          text: $Name $~regrets that $friend took it so. From $name, this $~is grovelling.
        - when: friend is proud
          retell: 1 week
          text: $Name $~apologises, and $friend $~is pleased to overlook it.
        - when: friend is unforgiving
          retell: 1 week
          text: $Name $~begs pardon. $Friend $~agrees to say no more about it, aloud.
        - when: friend is forgiving
          retell: 1 week
          text: $Name $~gets as far as ‘I’, and $friend $~has already forgiven $them.

  court:
    tags: [sociable, daring]
    means: [as before, me is not shy or (day > 2 and since(court) > 3 days)]
    goal:
      text:
        - as before
        - when: me is shy
          retell: 1 week
          text:
            - $Name $~leaves a flower where $friend $~will find it, and $~is caught in the act.
            - $Name $~walks beside $friend for an hour, and near the end $~says that it $~is mild.
        - when: friend is shy
          retell: 1 week
          text: $Name $~takes $friend's arm. $Friend $~forgets how walking $~is done.
        - when: me is bold
          retell: 1 week
          text: $Name $~tells $friend that they $~are going for a walk, and why.
        - when: me is proud
          retell: 1 week
          text: $Name $~gives $friend to understand that $friend.they $~has been noticed.
        - when: me is gloomy
          retell: 1 week
          text: $Name $~takes $friend to see the graves.
        - when: me is frugal
          retell: 1 week
          text: $Name $~treats $friend to the view.

  declare love:
    tags: [daring]
    means: [as before, me is not shy or attraction(friend) > 0.95]
    goal:
      text:
        - as before
        - when: me is shy
          text: $Name $~says it so low that $friend $~has to ask, and then $~has to say it twice.
        - when: me is proud
          text: $Name $~informs $friend of $their love, and $~is shaken to find $they $~means it.
        - when: me is gloomy
          text: $Name $~warns $friend that $they $~is in love. $Friend $~will risk it.

  daydream:
    tags: [restful]
