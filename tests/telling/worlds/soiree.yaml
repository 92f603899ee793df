title: Une soirée à Marl
language: fr
start: Friday 20:00
places: {le salon: , la bibliothèque: , l’orangerie: {tags: outdoors}}
paths: {le salon: {la bibliothèque: 1 min, l’orangerie: 70 min}}
facts: {bougies: 3}
motives: {ennui: {range: 0..1, drift: 0.3}}
characters:
  Hélène: {pronouns: elle/la/sa/sienne/elle-même}
  Étienne: {pronouns: il/le/son/sien/lui-même}
  le curé: {pronouns: il/le/son/sien/lui-même, place: la bibliothèque}
actions:
  lire:
    who: [Hélène, Étienne]
    means: today(lire) < 2
    base: 1
    goal:
      at: le salon
      takes: 20 min
      text: $Name lit dans $here ; il reste ${spelt(bougies)} ${bougie|bougies}.
  valser:
    who: Étienne
    roles: {cavalière: people here}
    means: [times(refused valser) == 0, times(lire) == 1]
    base: 2
    goal: {joins: {cavalière: {means: ennui > 0.9}}}
  fouiller:
    who: Hélène
    means: today(fouiller) == 0
    base: 0.5
    goal: {at: la bibliothèque, takes: 20 min, effects: interrupt le curé}
  prier:
    who: le curé
    means: times(prier) == 0
    goal: {takes: 2 h}
  fumer:
    who: Étienne
    means: times(fumer) == 0
    goal: {at: l’orangerie, text: "$Name n’a pas lu depuis ${how long(since(lire))}."}
events:
  minuit: {at: day 2 00:30, effects: end story, text: "${List(people)} vont se coucher."}
stories:
  la fouille: {beats: [{action: lire, who: suspecte}, {action: fouiller, who: suspecte}]}
phrases:
  begins: $name se ${met|mettent} à $action.
  goes to: $name ${gagne|gagnent} $place pour $action.
  sets out: $name ${part|partent} pour $place.
  joins: $name ${rejoint|rejoignent} $asker pour $action.
  waits: $name ${attend|attendent}.
  finds: $name y ${trouve|trouvent} $others.
  interrupted: $name ${cesse|cessent} de $action.
  refused: $name ${invite|invitent} $others à $action, en vain.
  likewise: $name aussi.
  twice: deux fois
  until: jusqu’à $time
  and: $first et $last
  minutes: ${une minute|$count minutes}
  hours: ${une heure|$count heures}
  friday: vendredi
  saturday: samedi
  day: $weekday, jour $count
  moment: jour $count, $time
  period: Du $first au $last, graine $seed
  point of view: Selon $name
  the end: Fin.
  action column: activité
  hours column: heures
  travelling: en chemin
  waiting: attente
  appointment: "$name : $action"
  outline: Un séquencier
  later: $name dès $time
  evening: soir
  night: nuit
  cast: Avec $name
  part: $name en $part
  from to: de $first à $last
  on the way: vers $place
  days heading: Jours
  stories heading: Histoires
  timeline heading: Chronologie
  motives heading: Mobiles
