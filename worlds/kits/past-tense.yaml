# storyday's own sentences, for a story told in the past. Write `include: past tense`.
# It changes no `text`, so those of the other kits stay in the present.
phrases:
  begins: $name began to $action.
  goes to: $name went to $place to $action.
  goes home: $name went $place to $action.
  sets out: $name set out for $place.
  joins: $name joined $asker to $action.
  waits: $name waited.
  finds: $name found $others already there.
  has value: $what was $value
  is so: $what was so
  is not so: $what was not so
  is at: $subject was in $place
  is held: $holder had $subject
  is missing: $subject was nowhere to be found
  is gone: $subject was gone
  resolves: $name resolved to $action.
  changes plans: $name changed plans.
  achieves: $name managed to $action.
  becomes: $name became $trait.
  is no longer: $name ${was|were} no longer $trait.
  in vain: $name reached $place, but could not $action.
  thwarted: $name could not $action after all.
  interrupted: $name ${was|were} interrupted while trying to $action.
  stops short: $name got no further than $place.
  refused: $name asked $others to $action, but ${was|were} turned down.
  goes on: $name went on as before.
  continues: $name continued to $actions.
  is with: $name ${was|were} with $others.
  has begun: $name had begun to $action.
  comes in: $name came in.
  passes: $name passed through.
  glimpses: Passing through $place, $name saw $others.
  speaks: $name spoke.
  speaks to: $name spoke to $others.
  says: $name said, “$words”
  hears: $name heard from $teller that $news.
  remembers: "$name remembered: $memory."
  discovers: $name discovered that $news.
  is deceived: $name believed $teller’s lie.
  is undeceived: $name no longer believed $teller’s lie.
  it is: It was $time.
  time passes: $time came.
  is in: $name ${was|were} in $place.
  reaches: $name reached $place.
  goes: $name went $place.
  moves: $name went to $place.
  returns: $name went back to $place.
  finds in: In $place, $name found $others.
  is found: $name ${was|were} in $place when $visitor came in.
  is there: $name ${was|were} there.
  is on: $name ${was|were} on $place.
  arrives: $name arrived.
  comes and goes: $name came and went.
  leaves: $name left.
  comes back: $name came back.
  steps out: $name left, and after a while came back.
  unaware: noticed nothing
