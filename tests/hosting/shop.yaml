# A world for a host's calls, simple enough to follow by hand.
facts: {pace: 10}
stats: {gold: 3, x: 0, mood: {one of: [calm, cross]}, idol: nobody}
motives:
  hunger: {start: 0.2, range: 0..1}
relations: {trust: 0}
places:
  home: {data: {music: hearth}}
  shop: {open: 09:00..17:00}
paths:
  home: {shop: 10 min}
things:
  melon: {place: shop, tags: ware, facts: {price: 5}}
  apple: {place: shop, tags: ware, facts: {price: 1}, data: {sprite: 007, size: 1.5}}
  cot: {place: nowhere, tags: bed}
types:
  farmer: {relations: {trust: {farmer: 0.5}}, data: {hat: yes, coat: brown}}
characters:
  Ann: {}
  Ben: {like: farmer, data: {coat: red}}
actions:
  sit: {base: 0.1, goal: {takes: 1 h}}
  eat:
    tags: [meal]
    data: {animation: chew, frames: [1, 2]}
    means: hunger > 0.5
    motives: {hunger: 1}
    goal: {takes: 20 min, effects: hunger = 0, interrupted: {effects: gold = 0}}
  buy:
    who: Ann
    roles: {ware: things here where ware is ware}
    means: gold >= ware.price
    base: -ware.price
    goal: {at: shop, takes: 5 min, effects: [gold -= ware.price, ware.holder = me]}
  plough: {who: farmer, means: x > 5, base: 1, goal: {at: shop, takes: 1 h}}
  nap:
    roles: {berth: things here}
    means: berth is bed
    base: 0.4
    goal: {takes: 2 h, unaware: yes}
  greet:
    roles: {friend: people here}
    means: mood is cross
    base: 0.3
    goal: {takes: 5 min, joins: {friend: {base: 1}}}
