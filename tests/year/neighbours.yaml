title: Neighbours
include: [society]
start: 1 September 1811
tense: past
places:
  Saltmarsh:
  Thorne Park:
  London:
  assembly rooms: {tags: social}
  St Anne's: {tags: church}
paths:
  assembly rooms: {Saltmarsh: 20 min, Thorne Park: 25 min, St Anne's: 5 min, London: 2 days}
types:
  lady: {pronouns: she, place: Saltmarsh, relations: {attraction: {gentleman: 0.1}}}
  gentleman: {pronouns: he, place: Thorne Park, relations: {attraction: {lady: 0.2}}}
characters:
  Harriet: {like: lady, traits: [hot-tempered], relations: {kin: [Kitty, Mrs Averill, Ned]}}
  Kitty: {like: lady, traits: [shy, kind]}
  Mrs Averill: {pronouns: she, place: Saltmarsh, traits: [gossipy]}
  Ned: {like: gentleman, place: London, traits: [idle]}
  Thorne: {like: gentleman, traits: [proud]}
  Lacey: {like: gentleman, traits: [cheerful]}
secrets:
  the curate: {known by: Mrs Averill, text: the curate bought his sermons}
events:
  the ball:
    at: [29 September 20:00, 6 January 20:00, 1 May 20:00]
    lasts: 3 h
    where: assembly rooms
    guests: people where lives near(assembly rooms)
    text: There was a ball at the assembly rooms.
  Lacey goes to town:
    at: 10 January 09:00
    when: Lacey.unattached
    effects: Lacey.house = London
    text: Lacey was wanted in town.
  Lacey comes back:
    at: 1 March 09:00
    effects: Lacey.house = Thorne Park
    text: ""
actions:
  court: {who: gentleman}
  propose: {who: gentleman}
