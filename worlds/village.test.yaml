# storyday test worlds/village.test.yaml
world: village.yaml
tests:
  a fisher fishes:
    at: Tuesday 05:20
    given: [weather = fair, Tam loses breakfast]
    who: Tam
    chooses: fish
  but not in a storm:
    at: Tuesday 05:20
    given: [weather = storm, Tam loses breakfast]
    who: Tam
    cannot: fish
    chooses: mend nets
  bread is paid for:
    at: Tuesday 11:00
    given: Hester.loaves = 0
    who: Hester
    chooses: buy bread
    then: [loaves == 3, purse == 18, bakery.till == 56]
  the bakery is shut on Sunday:
    at: Sunday 11:00
    given: Hester.loaves = 0
    who: Hester
    cannot: buy bread
  the penniless go to the parish:
    at: Tuesday 11:00
    given: [Old Abel.loaves = 0, Old Abel.purse = 0]
    who: Old Abel
    chooses: ask for alms
    then: [purse == 8, church.till == 82]
  a week goes by:
    days: 7
    always: all(p in people where p.hunger < 1 and p.purse >= 0)
    never: weekday is Sunday and any(p in people where p.doing is work and p is not publican)
    eventually: [Hester.wages > 0, Tam.wages > 0, Parson Teal.wages > 0]
