# storyday's own sentences, for a story told in the past. Write `include: past tense`.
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
  in vain: $name reached $place, but could not $action.
  thwarted: $name could not $action after all.
  interrupted: $name ${was|were} interrupted while trying to $action.
  stops short: $name got no further than $place.
  refused: $name asked $others to $action, but ${was|were} turned down.
  goes on: $name went on as before.
  continues: $name continued to $actions.
