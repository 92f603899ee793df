# A year of courtship among six people. Nothing here says who marries whom. The outline at the foot
# is what the writer hopes for, and `steer` finds a year in which they come to it by themselves.
#   storyday steer saltmarsh --output year.take.json
#   storyday run year.take.json --format synopsis
title: Saltmarsh
include: [society]
start: 1 September 1811

places:
  Saltmarsh:
  Thorne Park:
  the barracks:
  the assembly rooms: {tags: social}
  St Anne's: {tags: church}
  London:

paths:
  the assembly rooms: {Saltmarsh: 20 min, Thorne Park: 25 min, the barracks: 10 min}
  St Anne's: {the assembly rooms: 5 min, London: 2 days}

types:
  lady:
    pronouns: she
    place: Saltmarsh
    relations: {acquainted: [Captain Ross], esteem: {Captain Ross: 0.2}}
  gentleman: {pronouns: he, place: Thorne Park}

characters:
  Harriet:
    like: lady
    about: Harriet Averill is quick to judge, and enjoys it.
    traits: [hot-tempered]
    relations: {kin: [Kitty, Mrs Averill]}
  Kitty:
    like: lady
    about: Her sister Kitty thinks well of everyone.
    traits: [kind]
    relations: {attraction: {Mr Lacey: 0.45}}
  Mrs Averill:
    like: lady
    about: Their mother, Mrs Averill, wants them married.
    traits: [gossipy]
  Mr Thorne:
    like: gentleman
    about: Mr Thorne has ten thousand a year, and knows it.
    traits: [proud, discreet]
    stats: {temper: 0.5}
    relations: {attraction: {Harriet: 0.7}, acquainted: [Captain Ross]}
  Mr Lacey:
    like: gentleman
    about: His guest, Mr Lacey, is pleased with everything.
    traits: [cheerful, kind]
    relations: {attraction: {Kitty: 0.4}}
  Captain Ross:
    like: gentleman
    about: Captain Ross has excellent manners, and a past.
    place: the barracks
    traits: [sly, discreet]
    relations: {attraction: {Harriet: 0.1}, esteem: {lady: 0.2}}

facts:
  villain: Captain Ross

beliefs:
  villain:
    text: $villain ruined the steward's daughter
    assumed: nobody
    known by: [Mr Thorne, Captain Ross]
    on learning:
      - for each: person in people where remembers(disgust, person)
        do: remember an injustice (person)
      - forget disgust
      - remember disgust (claim)

memories:
  a slight:
    text: $other said that $they danced like a curate
    feelings: {esteem: -0.3}
    fades: 9 months
  disgust:
    text: $other was said to have ruined the steward's daughter
    feelings: {esteem: -0.5, attraction: -0.5}
  an injustice:
    text: $they had wronged $other
    feelings: {esteem: 0.3, attraction: 0.2}

events:
  the ball:
    at: [29 September 20:00, 6 January 20:00, 1 May 20:00]
    lasts: 3 h
    where: the assembly rooms
    guests: people where lives near(the assembly rooms)
    text: There is a ball at the assembly rooms.
  Lacey goes to town:
    at: 20 November 09:00
    effects: Mr Lacey.house = London
    text: Mr Lacey is persuaded that he is wanted in town.
  Lacey comes back:
    at: 15 April 09:00
    effects: Mr Lacey.house = Thorne Park
    text: Mr Lacey finds that he is not wanted in town after all.

actions:
  propose: {who: gentleman}
  court:
    who: gentleman
    goal: {refused: {effects: sweetheart = friend}}     # a rebuff does not put these men off

  slight:
    who: gentleman
    roles: {partner: people here where partner is lady}
    once: yes
    means: [me is proud, during the ball, acquainted(partner)]
    base: 0.3
    motives: {humour: -0.3}
    goal:
      effects: partner remembers a slight
      text: $name says, not quite low enough, that $partner dances like a curate.

  slander:
    who: Captain Ross
    roles: {listener: people here where listener is lady}
    cooldown: 2 months
    means: [listener.thinks(villain) is nobody, acquainted(listener), not during the ball]
    base: 0.1 - listener.esteem(Mr Thorne)               # to those who would like to hear it
    goal:
      effects: tell listener that villain = Mr Thorne
      text: $name tells $listener, with great reluctance, what he knows of Mr Thorne.

  clear his name:
    who: Mr Thorne
    roles: {reader: people where reader.thinks(villain) is me}
    hours: 18:00..22:00
    cooldown: 2 months
    base: 0.2 * memories(a refusal, reader)
    motives: {attraction(reader): 0.05, humour: -0.1}
    goal:
      at: house
      effects: schedule a letter comes (me, reader, villain) in 1 day
      text: $name writes to $reader until the candle is out.

stories:
  outline:
    beats:
      - {name: the slight, action: slight, roles: {partner: Harriet}}
      - {name: the slander, action: slander, roles: {listener: Harriet}}
      - {name: the refusal, action: refused propose, who: Mr Thorne, roles: {beloved: Harriet}, by: 1 May}
      - {name: his pride falls, when: Mr Thorne is humble}
      - {name: the letter, when: Harriet.thinks(villain) is Captain Ross}
      - {name: Kitty is asked, action: propose, who: Mr Lacey, roles: {beloved: Kitty}}
      - {name: he asks again, action: propose, who: Mr Thorne, roles: {beloved: Harriet}}
      - {name: her wedding, event: wedding, roles: {bride: Harriet, groom: Mr Thorne}, by: 30 September}
