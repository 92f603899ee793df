start: 29 September 1811 18:00
idle: 30 min
places: [house, hall, farm]
paths:
  hall: {house: 20 min, farm: 1 h}
motives: {loneliness: 0.5}
facts: {villain: Cy}
beliefs:
  villain: {assumed: nobody, known by: [Cy, Bo], text: $villain took the spoons}
characters:
  Ann: {pronouns: she, place: house}
  Bo: {pronouns: she, place: house}
  Cy: {pronouns: he, place: farm}
events:
  the ball:
    at: 29 September 20:00
    where: hall
    lasts: 2 h
    guests: [Ann, Cy]
    attend: {base: 0.75, motives: {loneliness: 0.5}}
    text: The ball opens.
  a letter comes:
    roles: {writer: people, reader: people, matter: news}
    at: 09:00
    where: house
    effects: writer tells reader about matter
    text: A letter from $writer tells $reader that $matter.
  wedding:
    roles: {bride: people, groom: people}
    at: 15:00
    lasts: 1 h
    where: hall
    text: $bride marries $groom.
actions:
  write: # Cy is busy until 19:30, and so half an hour late.
    who: Cy
    once: yes
    base: 3
    roles: {matter: news}
    goal:
      takes: 90 min
      effects:
        - schedule a letter comes (me, Ann, matter)
        - schedule wedding (Ann, me)
  dance:
    who: Cy
    once: yes
    roles: {partner: people here}
    means: during the ball
    base: 0.8
    goal: {takes: 30 min, joins: {partner: always}, text: $name dances with $partner.}
  sit: {who: [Ann, Bo], base: 0.2, goal: {at: house, takes: 4 h}}
