title: Saltmarsh
include: [daily life, company]
start: Sunday 06:00   # 1 September 1811; day 29 = Michaelmas, 92 = 1 Dec, 207 = Lady Day

places:
  Saltmarsh: {tags: [home, food]}
  Thorne Park: {tags: [home, food]}
  assembly rooms: {tags: social}
  lodgings: {tags: [home, food]}
  church:
  London: {tags: [home, food, social]}
paths:
  assembly rooms: {Saltmarsh: 20 min, Thorne Park: 30 min, lodgings: 5 min, church: 5 min, London: 2 days}

stats:
  pride: {start: 0.3, range: 0..1}
  money: 50
  spouse: nobody
  betrothed: nobody
  house: Saltmarsh

relations:
  esteem: {start: 0, range: -1..1}   # the kit's grudge is wiped by one apology

facts:
  villain: Captain Ross
  letter due: 0
beliefs:
  villain: {assumed: nobody, known by: [Mr Thorne, Captain Ross], text: $villain ruined the steward's daughter}

characters:
  Harriet: {pronouns: she, place: Saltmarsh}
  Kitty: {pronouns: she, place: Saltmarsh, relations: {attraction: {Mr Lacey: 0.3}}}
  Mrs Averill: {pronouns: she, place: Saltmarsh, stats: {sociability: 2}}
  Mr Thorne: {pronouns: he, tags: gentleman, place: Thorne Park, personality: {gossip: 0}, stats: {pride: 0.9, money: 10000, house: Thorne Park}, relations: {attraction: {Harriet: 0.2}}}
  Mr Lacey: {pronouns: he, tags: gentleman, place: Thorne Park, stats: {money: 4000, house: Thorne Park}, relations: {attraction: {Kitty: 0.3}}}
  Captain Ross: {pronouns: he, tags: gentleman, place: lodgings, personality: {gossip: 0}, stats: {house: lodgings}, relations: {attraction: {Harriet: 0.1}}}

events:
  the ball:
    at: day 29 20:00
    where: assembly rooms
    text: The Michaelmas ball opens.
  quarter day:
    at: [day 29, day 116, day 207, day 298]
    effects: Mrs Averill.money += 100
  Lacey goes to town:
    at: day 92 10:00
    effects: [move Mr Lacey to London, Mr Lacey.house = London]
    text: Mr Lacey has gone to London, and nobody knows for how long.
  Lacey comes back:
    at: day 230 10:00
    effects: [move Mr Lacey to Thorne Park, Mr Lacey.house = Thorne Park]
    text: Mr Lacey is back at Thorne Park.
  the letter comes:
    at: 09:00
    when: day == letter due
    effects: Mr Thorne tells Harriet about villain
    text: A letter comes for Harriet.

actions:
  sleep: {goal: {at: house, text: ""}}
  eat: {goal: {at: house, text: ""}}
  wash: no
  rest: no
  potter: no
  daydream: no
  declare love: no
  seek company: {goal: {text: ""}}
  court:
    means: [attraction(friend) > 0, day > 29, "since(court, friend) > 14 days", since(refused court) > 14 days, betrothed is nobody]
  think again:
    who: Harriet
    means: [villain is Captain Ross, times(think again) == 0]
    base: 1
    goal:
      effects: [esteem(Mr Thorne) = 0.3, esteem(Captain Ross) = -1, attraction(Captain Ross) = 0]
      text: Harriet reads the letter a third time, and is ashamed.
  attend the ball:
    tags: leisure
    hours: 20:00..23:30
    means: day == 29
    rank: 1
    base: 0.2
    goal: {at: assembly rooms, takes: 15 min, text: ""}
  dance:
    who: gentleman
    roles: {partner: people here where partner is not gentleman}
    hours: 20:00..23:30
    means: [day == 29, "times(dance, partner) < 2"]
    rank: 1
    motives: {attraction(partner): 1, pride: -0.3}
    base: 0.2
    goal: {at: assembly rooms, takes: 30 min, joins: {partner: always}, text: $name dances with $partner.}
  slight her:
    who: Mr Thorne
    means: [day == 29, hour >= 20, Harriet in people here, times(slight her) == 0]
    rank: 1
    motives: {pride: 1}
    goal:
      effects: Harriet.esteem(me) -= 0.6
      text: Mr Thorne says, not quite low enough, that Miss Averill dances like a curate.
  slander:
    who: Captain Ross
    means: [times(slander) == 0, Harriet.esteem(Mr Thorne) < -0.3]
    hours: 11:00..16:00
    base: 0.8
    goal:
      at: Harriet.place
      effects: [tell Harriet that villain = Mr Thorne, Harriet.esteem(Mr Thorne) -= 0.3]
      text: Captain Ross tells Harriet, with great reluctance, what Mr Thorne did.
  propose:
    who: gentleman
    roles: {beloved: people here}
    means: [betrothed is nobody, attraction(beloved) > 0.7, since(refused propose) > 60 days]
    motives: {attraction(beloved): 1}
    goal:
      joins:
        beloved:
          means: betrothed is nobody
          motives: {attraction(asker): 1, esteem(asker): 1}
          base: asker.money * 0.00003
      effects: [betrothed = beloved, beloved.betrothed = me]
      text: $name proposes to $beloved, and is accepted.
      refused:
        effects: [pride -= 0.4]
        text: $name proposes to $beloved, who refuses him.
  write to Harriet:
    who: Mr Thorne
    means: [times(refused propose) > 0, times(write to Harriet) == 0]
    base: 1
    goal:
      at: house
      effects: letter due = day + 3
      text: Mr Thorne writes until the candle is out.
  marry:
    who: gentleman
    hours: 09:00..12:00
    means: [betrothed is not nobody, spouse is nobody, since(propose) > 30 days]
    base: 1
    goal:
      at: church
      effects: [spouse = betrothed, betrothed.spouse = me, betrothed.house = house]
      text: $name marries $betrothed.

