# Iago is told what to bring about, and not how. No step of his names Cassio, or another step.
title: The Handkerchief
start: Saturday 09:00
places: [hall, garden, lodging, bedchamber]
paths:
  hall: {garden: 5 min, lodging: 15 min, bedchamber: 5 min}
things:
  the handkerchief: {holder: Desdemona}
facts: {lover: nobody, exposed: no}
beliefs:
  the handkerchief: {}
  lover:
    known by: [Iago, Desdemona, Emilia, Cassio]
    trusted when: me is Othello and (teller is Emilia or the handkerchief.holder is claim)
    text: ${if lover is nobody then "Desdemona is chaste" else "Desdemona loves $lover"}
characters:
  Othello: {pronouns: he}
  Desdemona: {pronouns: she, place: garden}
  Iago: {pronouns: he}
  Emilia: {pronouns: she, place: garden}
  Cassio: {pronouns: he, place: lodging}

actions:
  drop it:
    who: Desdemona
    means: [the handkerchief.holder is me, times(drop it) == 0]
    base: 1
    goal:
      takes: 5 min
      costs: the handkerchief.holder = nobody
      text: $name lets her handkerchief fall.
  retire:
    who: Desdemona
    goal: {at: bedchamber, takes: 8 h, text: $name sings to herself.}
  find it:
    who: Emilia
    means: the handkerchief.holder is nobody
    base: 1
    goal:
      at: the handkerchief.place
      takes: 10 min
      effects: the handkerchief.holder = me
      text: $name picks up the handkerchief.
      thought: Her husband has asked for it so often. What for, she cannot think.
  sew:
    who: Emilia
    goal: {at: hall, takes: 1 h, text: $name sews.}

  ruin Othello:
    who: Iago
    means: not exposed
    base: 1
    goal: {achieve: Othello.thinks(lover) is Cassio, text: $name sees his way.}
  snatch:
    who: Iago
    step: only
    means: the handkerchief.holder is Emilia
    goal:
      at: Emilia.place
      takes: 10 min
      effects: the handkerchief.holder = me
      text: $name snatches the handkerchief from his wife.
  plant:
    who: Iago
    step: only
    roles: {dupe: people where dupe is not Othello}
    means: the handkerchief.holder is me
    goal:
      at: dupe.place
      takes: 5 min
      unseen: yes
      effects: the handkerchief.holder = dupe
      text: $name slips the handkerchief among $dupe's things.
  report:
    who: Iago
    step: only
    roles: {man: people}
    means: the handkerchief.holder is man
    goal:
      at: Othello.place
      takes: 10 min
      effects: tell Othello that the handkerchief.holder = man
      text: $name lets drop that he has seen it in $man's hand.
  slander:
    who: Iago
    step: only
    roles: {man: people}
    goal:
      at: Othello.place
      takes: 20 min
      effects: tell Othello that lover = man
      text: $name begs Othello not to think too much about $man.

  accuse:
    who: Othello
    means: [lover is not nobody, times(accuse) == 0]
    base: 1
    goal:
      at: Emilia.place
      effects: [tell Emilia about lover, tell Emilia about the handkerchief]
      text: $name cries that his wife is false with ${thinks(lover)}.
  expose:
    who: Emilia
    means: ["saw(Othello, accuse) > 0", "saw(Iago, snatch) > 0", not exposed]
    base: 2
    goal:
      at: Othello.place
      effects: [tell Othello about lover, exposed = yes]
      text: $name tells him who found the handkerchief, and who took it from her.
      thought: So that is what it was for.
  repent:
    who: Othello
    means: misled(Iago) > 0
    base: 3
    goal: {takes: 5 min, effects: end story, text: $name turns to look at Iago.}
