# A working week, in any trade. Write `include: [work]`.
#
# Tag a place `work` for people to work there. With no such place they work where they are. In your
# own file, give only what differs:
#
#   characters:
#     Ann: {stats: {diligence: 1.5}}
#     Ben: {stats: {diligence: 0}}        # he has no job
#   actions:
#     work: {goal: {effects: [progress += 0.2, purse += 3]}}

motives:
  duty: {start: 0.6, range: 0..1, drift: 0.04}
  boredom: {range: 0..1, drift: -0.01}

stats:
  diligence: 1              # how much duty weighs with this person
  progress: 0               # on the job in hand, which can be finished at 1

actions:
  work:
    hours: [Monday..Friday 08:00..11:30, Monday..Friday 13:00..16:30]
    means: diligence > 0
    base: 0.4
    motives: {duty: 0.6 * diligence, boredom: -0.3}
    goal:
      at: nearest(work)
      takes: 3 h + roll(0, 1 h)
      during: {duty: -0.1}
      effects: [progress += random(0.05, 0.3), boredom += random(0, 0.3)]
      text:
        - retell: 1 week
          text:
            - $Name $~gets down to work.
            - $Name $~works steadily, and $~forgets the time.
            - $Name $~does the same thing a great many times, a little better each time.
            - $Name $~finds a mistake, and on looking into it $~finds whose it $~is.
            - $Name $~thinks of a quicker way to do the job, which $~takes longer.
            - $Name $~works, humming.
            - $Name $~clears the small tasks out of the way. There $~are more behind them.
            - $Name $~works ${if boredom > 0.4 then "with one eye on the door" else "with a will"}.
            - $Name $~does a careful piece of work that nobody $~will ever notice.
            - $Name $~gets on with it.
            - $Name $~lays out everything that the job $~needs, and $~begins.
            - $Name $~meets a difficulty, and $~walks all round it looking for a way in.
            - $Name $~is having one of those days when the work $~does itself.
            - $Name $~checks everything twice, and $~is annoyed to find it right.
            - $Name $~loses count, and $~starts again.
            - $Name $~does it the way $they ${was|were} taught.
            - $Name $~works, and $~mutters at the work.
            - $Name $~tries something new, and it very nearly $~answers.
        - when: times(work) % 5 == 1
          retell: 1 week
          text: $Name $~takes up the work where $they left it.
        - when: times(work) > 3
          retell: 1 week
          text: $Name $~starts with the part that $they $~has been putting off.
        - when: times(work) > 4 and today(work) == 0
          retell: 1 week
          text: $Name $~undoes some of the last day's work, and $~does it properly.
        - when: times(work) > 0 and duty > 0.9
          retell: 1 week
          text: $Name $~makes up for lost time.
        - when: progress > 0.8
          retell: 1 week
          text: $Name $~can see the end of the job, and $~tries not to hurry.
        - when: weekday is Friday and hour > 12
          retell: 1 week
          text: $Name $~sorts the work into what $~can wait till Monday, and a small remainder.

  finish a job:
    hours: Monday..Friday 08:00..18:00
    means: progress >= 1
    base: 0.8
    goal:
      at: nearest(work)
      takes: 30 min
      effects: [progress = 0, boredom = 0]
      text:
        - $Name $~finishes a long job, and $~stands back to look at it.
        - $Name $~puts the last touch to the job, and then one more.
        - $Name $~is done at last, and $~looks round for someone to tell.
        - $Name $~finishes. It $~is not what $they had in mind, but it $~is good.
        - $Name $~sees the job through. The next one $~is already waiting.

  lend a hand:
    roles: {colleague: people here}
    hours: Monday..Friday 08:00..16:30
    means:
      - diligence > 0 and place is nearest(work)
      - colleague.boredom > boredom + 0.25 and colleague.progress < 1
      - since(lend a hand) > 1 day
    base: 0.3
    motives: {duty: diligence}
    goal:
      takes: 30 min
      effects: [colleague.progress += 0.15, colleague.boredom -= 0.2]
      text:
        - $Name $~sees that $colleague $~is flagging, and $~takes on some of the load.
        - $Name $~shows $colleague a knack that $~saves an hour.
        - $Name quietly $~puts right something of $colleague's.
        - $Name $~does the dull part of $colleague's job, unasked.

  shirk:
    tags: [leisure]         # see the kit `company`
    hours: Monday..Friday 08:00..16:30
    means: diligence > 0 and boredom > 0.4
    base: 0.2
    motives: {boredom: 1, duty: -0.3 * diligence}
    goal:
      at: nearest(work)
      takes: 45 min + roll(0, 45 min)
      costs: boredom -= 0.35
      text:
        - retell: 1 week
          text:
            - $Name $~arranges to look busy.
            - $Name $~goes to fetch something, by the longest way.
            - $Name $~looks at the work. The work $~looks back.
            - $Name $~gets ready to begin, and $~goes on getting ready.
            - $Name $~works out how long it $~is until Saturday.
            - $Name $~finds a corner where nobody $~thinks to look.

  unwind:
    hours: Monday..Friday 16:30..18:30
    means: diligence > 0 and duty < 0.5 and today(unwind) == 0
    base: 0.2
    motives: {boredom: 0.3}
    goal:
      at: nearest(home)
      takes: 30 min
      costs: boredom -= 0.1
      text:
        - retell: 1 week
          text:
            - $Name $~is done with work for ${today|today|the day}.
            - $Name $~stretches, and $~feels the day in $their back.
            - $Name $~has some time to $themselves.
            - $Name $~does not think about work, much.
            - $Name $~sees, too late for ${today|today|the day}, how the job should have been done.
            - $Name $~kicks off $their shoes.
        - when: weekday is Friday
          retell: 1 week
          text: $Name $~puts the week down, and $~does not look where.

  pass the time:            # when nothing presses; the diary leaves it out
    tags: [leisure]
    base: 0.1
    goal: {takes: 30 min + roll(0, 1 h), text: ""}
