# Sleep, meals, washing and rest. Write `include: [daily life]`.
#
# Tag a place `home` for people to sleep, wash and rest there, and one `food` for them to eat
# there. With no such place they stay where they are. In your own file, give only what differs:
#
#   characters:
#     Ann: {stats: {appetite: 1.5}, motives: {tiredness: {drift: 0.08}}}
#   actions:
#     sleep: {hours: 01:00..09:00}
#     wash: no
#
# Each line is told at most once a week, so the diary has less routine than the days do.

motives:                    # each grows by its drift every hour, until an action meets it
  hunger: {start: 0.5, range: 0..1, drift: 0.1}
  tiredness: {start: 0.1, range: 0..1, drift: 0.05}
  grime: {start: 0.3, range: 0..1, drift: 0.012}

stats:
  appetite: 1               # how much hunger weighs with this person

actions:
  sleep:
    hours: 22:00..05:00
    means: since(sleep) > 6 h
    base: 0.5
    motives: {tiredness: 1}
    goal:
      at: nearest(home)
      takes: 7 h 30 min + roll(0, 1 h)
      unaware: yes
      during: {tiredness: -0.12, hunger: 0.03}
      text:
        - retell: 1 week
          text:
            - $Name $~goes to bed.
            - $Name $~turns in.
            - $Name $~yawns, $~takes the hint, and $~goes to bed.
            - $Name $~is asleep almost before $they $~has lain down.
            - $Name ${lies|lie|lay} awake for a while, going over the day.
            - $Name $~decides that the rest $~can wait until ${tomorrow|tomorrow|morning}.
            - $Name $~goes to bed, $~gets up to see to something, and $~goes to bed again.
            - $Name $~settles down to sleep.
            - $Name $~thinks of what $they should have said, and $~falls asleep improving it.
            - $Name $~puts out the light.
            - $Name $~sleeps, and $~dreams of a house with one room too many.
            - $Name $~counts the things still to be done, and $~is asleep by the third.
            - $Name $~pulls the covers up to $their ears.
            - $Name $~makes a resolution, and $~sleeps on it.
            - $Name $~listens to the quiet until it $~turns into sleep.
        - when: hour > 12 and day % 4 == 3
          retell: 1 week
          text: $Name $~has had enough of $weekday, and $~goes to bed.
        - when: hour < 5
          retell: 1 week
          text: $Name $~goes to bed in the small hours, carrying $their shoes.
        - when: tiredness > 0.95
          retell: 1 week
          text: $Name $~gets as far as the bed, and $~leaves the rest to the bed.
        - when: weekday is Friday
          retell: 1 week
          text: $Name $~turns the pillow over, to start afresh.
        - when: weekday is Saturday
          retell: 1 week
          text: $Name $~finds the cold part of the bed, and by degrees $~wins it round.
        - when: weekday is Sunday and day > 5
          retell: 1 week
          text: $Name $~looks back over the week, and $~is asleep by Wednesday.

  eat:
    hours: [06:00..10:00, 12:00..14:30, 18:00..21:00]
    means: since(eat) > 3 h 30 min
    base: 0.3
    motives: {hunger: appetite}
    goal:
      at: nearest(food)
      takes: 40 min + roll(0, 20 min)
      effects: hunger -= 0.7
      text:
        - retell: 1 week
          text:
            - $Name $~takes a place at the table.
            - $Name $~eats what there $~is.
            - $Name $~makes a good meal.
            - $Name $~turns out to be hungrier than $they thought.
        - when: any(p in people here where p.doing is eat)
          retell: 1 week
          text: $Name $~joins ${list(p in people here where p.doing is eat)} at the table.
        - when: hour < 11
          retell: 1 week
          text: $Name $~sits down to breakfast.
        - when: hour in 11..17
          retell: 1 week
          text: $Name $~has lunch.
        - when: hour > 17
          retell: 1 week
          text: $Name $~sits down to supper.
        - when: hour < 11 and day % 3 == 0
          retell: 1 week
          text:
            - $Name $~has breakfast, and $~begins to take an interest in things.
            - $Name $~eats breakfast standing up, to save a little time for later.
        - when: hour in 11..17 and day % 3 == 2
          retell: 1 week
          text:
            - $Name $~makes a lunch of whatever $~is nearest.
            - $Name $~stops for lunch, and $~is in no hurry to start again.
        - when: hour > 17 and day % 3 == 1 and day > 1
          retell: 1 week
          text:
            - $Name $~lingers over supper until the plate $~is taken away.
            - $Name $~has supper, and $~chases the last of it round the dish.
        - when: count(people here) == 0 and day > 2
          retell: 1 week
          text: $Name $~eats alone, and $~lets $their manners rest.
        - when: weekday is Saturday
          retell: 1 week
          text: $Name $~burns $their tongue, and $~goes on more respectfully.
        - when: weekday is Sunday
          retell: 1 week
          text: $Name $~saves the best mouthful for last, and by then it $~is cold.

  wash:
    hours: [06:00..10:00, 19:00..23:00]
    means: grime > 0.4
    motives: {grime: 1}
    goal:
      at: nearest(home)
      takes: 10 min + roll(0, 15 min)
      effects: grime = random(0, 0.15)
      text:
        - retell: 1 week
          text:
            - $Name $~washes.
            - $Name $~washes in cold water, and $~feels virtuous.
            - $Name $~has a thorough wash, ears and all.
            - $Name $~washes the parts that $~show.
            - $Name $~washes, singing the half of a song that $they $~knows.
            - $Name $~scrubs $themselves, and $~comes out in a better mood.
            - $Name $~washes, and $~leaves the floor wetter than $they found it.
            - $Name $~makes $themselves presentable.
        - when: grime > 0.9
          retell: 1 week
          text: $Name $~washes, and $~is surprised at the colour of the water.
        - when: weekday is Saturday
          retell: 1 week
          text: $Name $~washes $their hair, and for a while $~looks like someone else.

  rest:
    means: since(rest) > 1 day and tiredness > 0.4
    motives: {tiredness: 0.4}
    goal:
      at: nearest(home)
      takes: 30 min + roll(0, 1 h)
      during: {tiredness: -0.05}
      text:
        - retell: 1 week
          text:
            - $Name $~puts $their feet up.
            - $Name $~sits down for a moment, and the moment $~lengthens.
            - $Name $~does nothing, and $~does it thoroughly.
            - $Name $~finds the comfortable place and $~settles into it.
            - $Name $~stretches out and $~studies the ceiling.
            - $Name $~sits and $~listens to the small noises of the place.
            - $Name $~rests.
            - $Name $~lets $their thoughts go where they $~like.
            - $Name $~thinks about getting up, and $~thinks better of it.
            - $Name $~takes the weight off $their feet.
            - $Name $~shuts $their eyes, only to rest them.
            - $Name $~follows the progress of a fly.
            - $Name $~sits with $their chin on $their hand.
            - $Name $~dozes, and would deny it.
            - $Name $~leans back and $~lets out a long breath.
            - $Name $~has earned a rest, or at any rate $~takes one.
        - when: tiredness > 0.8
          retell: 1 week
          text: $Name $~sits down rather suddenly, and $~decides to stay.
        - when: weekday is Sunday
          retell: 1 week
          text: $Name $~lets the day go by without any help.

  potter:
    hours: 09:00..20:00
    means: since(potter) > 1 day
    base: 0.3
    motives: {tiredness: -0.2}
    goal:
      takes: 30 min + roll(0, 1 h)
      text:
        - retell: 1 week
          text:
            - $Name $~potters about.
            - $Name $~mends something that $~has been waiting a long time.
            - $Name $~looks for one thing and $~finds another.
            - $Name $~tidies a corner, by moving what was in it to a different corner.
            - $Name $~paces up and down, making plans.
            - $Name $~turns out $their pockets, and $~cannot account for all of it.
            - $Name $~takes something apart to see why it $~rattles.
            - $Name $~tries to remember how a tune $~goes.
            - $Name $~sees to a few small things.
            - $Name $~sorts through $their belongings, and $~keeps them all.
            - $Name $~practises a trick that $~is not yet fit to be seen.
            - $Name $~starts on one chore and $~is led away by another.
            - $Name $~stands in the doorway and $~watches what there $~is to watch.
            - $Name $~puts something away in a safe place, where it $~will never be found.
            - $Name $~moves a seat to a better spot, and then $~moves it back.
            - $Name $~sees to a loose thread, and $~is sorry to have pulled it.
            - $Name $~catches a spider, and $~shows it out.
            - $Name $~polishes something until it $~looks worse, and then until it $~looks better.
            - $Name $~untangles a length of string.
            - $Name $~tries to draw a horse.
            - $Name $~goes looking for a draught, with a wet finger.
            - $Name $~cleans $their shoes.
            - $Name $~tracks down a squeak.
            - $Name $~comes across an old keepsake, and $~gets nothing more done.
        - when: count(people here) > 2
          retell: 1 week
          text: $Name $~sweeps the floor, round the feet of the company.
        - when: count(people here) == 0 and day > 3
          retell: 1 week
          text: $Name $~has the place to $themselves, and $~tries all the chairs.

  pass the time:            # when nothing presses; the diary leaves it out
    tags: [leisure]         # so others may break in: see the kit `company`
    base: 0.1
    goal: {takes: 30 min + roll(0, 1 h), text: ""}
