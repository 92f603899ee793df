# A week among people with homes and families of their own. Write `include: [households]`, which
# brings in `temperaments`, `daily life` and `company`.
#
#   places:
#     the inn: {tags: [social, food]}
#     the mill:
#   characters:
#     Ann: {place: the mill, relations: {kin: [Ben]}}
#
# People sleep, wash and rest where they start, unless you give them a `house`. Kin start out fond
# of one another, and never court. For a year, `society` does all this and more.

include: [temperaments]

stats:
  house: nowhere

relations:
  kin: {start: no, mutual: yes}

events:
  moving in:                # at the start, and when someone first enters the story
    when: any(p in people where p.house is nowhere and p.place is not nowhere)
    text: ""
    effects:
      for each: p in people where p.house is nowhere
      do: p.house = p.place

  family feeling:
    when: day == 1
    once: yes
    text: ""
    effects:
      for each: p in people
      do:
        for each: q in people where p.kin(q)
        do: p.fondness(q) += 0.25

actions:
  sleep: {goal: {at: house}}
  wash: {goal: {at: house}}
  rest: {goal: {at: house}}
  court: {means: [as before, not kin(friend)]}
  declare love: {means: [as before, not kin(friend)]}
