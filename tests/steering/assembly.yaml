# No luck here. Left alone, Kitty reads (0.7) each hour, and refuses Tom (0.62) at 11:00.
title: The Assembly
start: Monday 3 May 1813 10:00
characters:
  Tom: {pronouns: he}
  Kitty: {pronouns: she}
actions:
  read:
    who: Kitty
    base: 0.7
    goal: {takes: 1 h, text: $name reads.}
  walk:
    who: Kitty
    base: 0.6
    goal: {takes: 1 h, text: $name walks out.}
  sulk:
    who: Kitty
    base: 0.1
    goal: {takes: 1 h, text: $name sulks.}
  pace:
    who: Tom
    base: 0.2
    goal: {takes: 1 h, text: $name paces.}
  propose:
    who: Tom
    roles: {lady: people}
    means: hour == 11
    base: 0.9
    goal:
      takes: 1 h
      joins: {lady: {base: 0.62}}
      text: $name proposes to $lady.
stories:
  the match:
    beats:
      - {name: the walk, action: walk, who: Kitty, by: 3 May 11:30}
      - {name: the proposal, action: propose, who: Tom, by: 3 May 14:00}
  the sulk:
    beats:
      - {name: the walk, action: walk, who: Kitty}
      - {name: the sulk, action: sulk, who: Kitty, by: 3 May 14:00}
