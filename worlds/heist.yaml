# Three guests want the same sapphire. Nobody is told how to get it: each has one objective and
# the same steps, and `effort` says what each would rather not stoop to. Try
#   storyday why heist Pym --at 20:20
#   storyday run heist --set "Pym.honesty = 1"
title: The Heron's Eye
start: Saturday 20:00
idle: 5 min
choice: {pick: weighted, within: 0.6}
facts: {case open: no, thief: nobody}
stats: {honesty: 1, gentleness: 1, dignity: 1}       # scruples
motives:
  greed: {start: 0.5, drift: 0.15, who: guest}
  appearances: {start: 0.3, drift: 0.5}
relations: {fondness: 0, on guard: no}

places: [ballroom, gallery, pantry, potting shed, roof, jetty]
paths:
  ballroom: {gallery: 4 min, pantry: 3 min, potting shed: 9 min, jetty: 12 min}
  potting shed: {roof: 6 min, jetty: 8 min}

things:
  the sapphire: {place: gallery}
  the key: {holder: Crane}
  the crowbar: {place: potting shed, tags: loose}
  the fishing rod: {place: jetty, tags: loose}

characters:
  Vesper: {pronouns: she, tags: guest, stats: {dignity: 0}}         # will climb anything
  Brack: {pronouns: he, tags: guest, stats: {gentleness: 0}}        # will break anything
  Pym: {pronouns: she, tags: guest, stats: {honesty: 0}}            # will say anything
  Crane: {pronouns: he, tags: butler, place: pantry}

actions:
  get away with it:
    who: guest
    motives: {greed: 1}
    goal:
      achieve: thief is me
      within: 4 h
      text: ["$name has seen the sapphire, and means to leave with it.", "$name counts the doors between the gallery and the lake.", "$name has not come for the dancing."]
      effects: [greed = 0, say The Heron's Eye is never seen in the county again., end story]

  # The steps. Each says what it needs and what it does, and nothing of what comes next.
  pick up:
    step: only
    roles: {item: things where item is loose}
    means: item.holder is nobody
    goal: {at: item.place, takes: 3 min, effects: item.holder = me, text: ["$name helps $themselves to $item.", "$name finds $item, and nobody is looking."]}
  flatter the butler:
    step: only
    effort: 10 min + 2 h * honesty
    goal:
      at: Crane.place
      takes: 10 min
      text: ["$name tells Crane that he is wasted on this family.", "$name asks Crane who taught him to fold a napkin like that.", "$name is sure that Crane has been a soldier."]
      effects: {if: chance(0.7), then: Crane.fondness(me) += 1, else: say Crane has heard that one before.}
  borrow the key:
    step: only
    means: [the key.holder is Crane, Crane.fondness(me) >= 2]
    goal: {at: Crane.place, takes: 4 min, effects: the key.holder = me, text: "$name would so like one look at the sapphire. Crane parts with the key."}
  unlock the case:
    step: only
    means: [the key.holder is me, not case open, the sapphire.holder is nobody]
    goal: {at: gallery, takes: 3 min, effects: case open = yes, text: $name turns the key in the case.}
  prise the case open:
    step: only
    means: [the crowbar.holder is me, not case open, the sapphire.holder is nobody]
    effort: 20 min + 3 h * gentleness
    goal:
      at: gallery
      takes: 20 min
      while: the sapphire.holder is nobody and not case open
      text: ["$name sets the crowbar to the case, in time with the band.", "$name waits for the trombones, and heaves."]
      effects: {if: chance(0.6), then: [case open = yes, say The lid gives.], else: say The lid holds.}
      interrupted: {text: $name lowers the crowbar. Someone has been quicker.}
  take the sapphire:
    step: only
    means: [case open, the sapphire.holder is nobody]
    goal: {at: gallery, takes: 1 min, costs: the sapphire.holder = me, text: $name lifts the sapphire off its cushion.}
  fish for it:
    step: only
    means: [the fishing rod.holder is me, the sapphire.holder is nobody]
    effort: 15 min + 3 h * dignity
    goal:
      at: roof
      takes: 15 min
      while: the sapphire.holder is nobody
      text: ["$name lies flat on the leads, and lets a line down the ventilator of the case.", "$name hangs by $their knees from the skylight, and casts."]
      effects: {if: chance(0.5) and the sapphire.holder is nobody, then: [the sapphire.holder = me, say Up comes the sapphire.], else: say The hook comes up empty.}
      interrupted: {text: $name is fishing in an empty case.}

  # Three ways to take it from a rival. Nobody falls for the same person twice.
  pick a pocket:
    step: only
    roles: {mark: people}
    means: [the sapphire.holder is mark, not mark.on guard(me)]
    effort: 5 min + 3 h * dignity
    goal:
      at: mark.place
      takes: 2 min
      text: $name stumbles against $mark, and is so sorry.
      costs: &robbery [the sapphire.holder = me, mark.on guard(me) = yes]
  swindle:
    step: only
    roles: {mark: people}
    means: [the sapphire.holder is mark, not mark.on guard(me)]
    effort: 5 min + 3 h * honesty
    goal: {at: mark.place, takes: 6 min, costs: *robbery, text: "$name whispers that everyone is to be searched. $mark gives $them the sapphire to mind."}
  menace:
    step: only
    roles: {mark: people}
    means: [the sapphire.holder is mark, not mark.on guard(me), the crowbar.holder is me]
    effort: 5 min + 3 h * gentleness
    goal: {at: mark.place, takes: 4 min, costs: *robbery, text: "$name shows $mark the crowbar. $mark shows $name the sapphire."}
  row away:
    step: only
    hours: 22:30..23:30                  # the tide
    means: the sapphire.holder is me
    goal: {at: jetty, takes: 5 min, while: the sapphire.holder is me, effects: thief = me, text: $name unties the boat., interrupted: {text: "$name ties it up again."}}

  # What they do between two steps, or with no plan at all.
  dance:
    who: guest
    step: never
    motives: {appearances: 1}
    goal: {at: ballroom, takes: 20 min, effects: appearances -= 0.6, text: ["$name dances, so as to have been seen.", "$name waltzes with a bishop.", "$name admires the ices."]}
  polish the silver:
    who: butler
    base: 0.5
    goal: {at: pantry, takes: 25 min, text: Crane polishes the silver.}
  make the rounds:
    who: butler
    hours: 21:00..24:00
    motives: {appearances: 1}
    goal:
      at: gallery
      takes: 5 min
      text: Crane looks in on the gallery.
      effects: [appearances = 0, {if: case open, then: [case open = no, say Crane shuts the case and says nothing.]}]

events:
  the ebb: {at: "23:45", text: "The tide is out, and the constable is at the door.", effects: end story}
