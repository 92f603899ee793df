# Twenty villagers keep a week's routine, as the people in the background of a game must.
#
#   storyday run village --days 7 --who Tam
#   storyday run village --days 7 --format summary
#   storyday state village --at "Friday 18:00"
#
# No penny is ever made or lost: each `+=` on a purse or a till has its `-=` beside it.
#
#   purses → bakery → mill → farm     for bread, flour and grain
#   purses → inn → harbour            for supper, ale and fish
#   purses → forge                    for repairs
#   purses → church                   in Sunday's plate
#   tills → purses                    as Friday's wages, stipends and alms
#
# A day is decided in layers. Rank 2 is bed and board, rank 1 is duty, and rank 0 is whatever one
# feels like. A lower rank gets its turn only when the higher ones have nothing to offer.
title: A Week in Nether Sallow
start: Monday 04:00
turns: best first           # whoever wants it most gets the last loaf
choice: {ties: random}      # or everyone would befriend the first in the cast

facts:
  weather: {one of: [fair, breezy, rain, storm]}

stats:
  purse: 24                 # pence
  wages: 0                  # what the last pay day brought
  shifts: 0                 # worked since then
  employer: nowhere         # whose till pays them
  loaves: 1
  wear: {start: 0.3, range: 0..1}     # on their tools
  rising time: 07:00
  bedtime: 22:00

motives:
  hunger: {start: 0.4, range: 0..1, drift: 0.055}
  tiredness: {start: 0.2, range: 0..1, drift: 0.045}
  loneliness: {start: 0.2, range: 0..1, drift: 0.03}

relations:
  friendship: {range: 0..1}

places:
  cottages: {private: yes}  # one place that stands for everyone's own home
  green:
  # A business buys `materials` from its `supplier`, works them into `stock`, and sells at `price`.
  farm:
    facts: {till: 0, shifts owed: 0, stock: {start: 6, range: 0..60}, price: 15}
  mill:
    open: Monday..Saturday 08:00..17:00
    facts: {till: 50, materials: 2, supplier: farm, stock: 4, price: 18}
  bakery:
    open: Monday..Saturday 04:00..14:00
    facts: {till: 50, materials: 4, supplier: mill, stock: 15, price: 2}
  harbour:
    facts: {stock: 3, price: 12}
  inn:
    open: 14:00..23:00
    facts: {till: 50, materials: 2, supplier: harbour, stock: 6, price: 2}
  forge:
    open: [Monday..Friday 08:00..17:00, Saturday 08:00..12:00]
    facts: {price: 5}
  school:
    open: Monday..Friday 08:30..15:00
  church:
    facts: {till: 90}
paths:
  green: {cottages: 3 min, bakery: 2 min, inn: 2 min, forge: 3 min, school: 4 min, church: 4 min}
  cottages: {harbour: 8 min, farm: 12 min}
  mill: {farm: 6 min, bakery: 10 min}

# A type is a set of starting values, and a tag for `who`. Types build on one another.
types:
  adult:
  buyer: {like: adult}      # fetches the supplies for a business
  farmer:
    like: adult
    stats: {employer: farm, rising time: 06:00, bedtime: 21:30}
  fisher:
    like: adult
    stats: {employer: harbour, rising time: 05:00, bedtime: 21:00}
  baker:
    like: adult
    stats: {employer: bakery, rising time: 04:00, bedtime: 20:00}
  publican:
    like: adult
    stats: {employer: inn, rising time: 09:00, bedtime: 23:00}
  elder:
    like: adult
    stats: {purse: 8, bedtime: 21:00}
    personality: {company: 1.3}     # multiplies the score of actions with that tag
  child:
    stats: {purse: 0, loaves: 0, bedtime: 20:00}

characters:
  Hester: {like: farmer, pronouns: she}
  Farmhand: {like: farmer, count: 4}      # Farmhand 1 to Farmhand 4
  Crispin: {like: buyer, pronouns: he, stats: {employer: mill}, personality: {company: 0.8}}
  Maud: {like: [buyer, baker], pronouns: she}
  Wilkin: {like: baker, pronouns: he}
  Tam: {like: fisher, pronouns: he, personality: {drink: 1.3}}
  Ysolde: {like: fisher, pronouns: she}
  Perrin: {like: fisher, pronouns: they}
  Dorcas: {like: [buyer, publican], pronouns: she}
  Jory: {like: publican, pronouns: he}
  Brannock: {like: adult, pronouns: she, stats: {employer: forge}}
  Parson Teal: {like: adult, pronouns: he, stats: {employer: church}, personality: {drink: 0.7}}
  Miss Quill: {like: adult, pronouns: she, stats: {employer: church}, personality: {drink: 0}}
  Old Abel: {like: elder, pronouns: he}
  Granny Voss: {like: elder, pronouns: she}
  Pip: {like: child, pronouns: he, stats: {bedtime: 19:30}}
  Linnet: {like: child, pronouns: she}

actions:

  # ---- Bed and board (an empty text keeps an action out of the diary) --------------------------

  sleep:
    means: time in bedtime..rising time
    rank: 2
    base: 1
    motives: {tiredness: 1}
    goal:
      at: cottages
      takes: until rising time
      during: {tiredness: -0.09, hunger: 0.02, loneliness: 0}
      text: ""
  breakfast:
    tags: [meal]
    hours: 04:00..10:00
    means: today(breakfast) == 0            # once, however hungry
    rank: 2
    base: 0.1
    motives: {hunger: 1}
    goal: {at: cottages, takes: 20 min, effects: hunger -= 0.35, text: ""}
  eat bread:
    tags: [meal]
    who: adult
    hours: 12:00..14:30
    means: [loaves >= 1, since(eat bread) > 6 h, since(eat turnip) > 6 h]
    rank: 2
    base: 0.3
    motives: {hunger: 1}
    goal: {takes: 30 min, costs: loaves -= 1, effects: hunger -= 0.45, text: ""}
  eat turnip:                               # free, so that being poor is dreary and not fatal
    tags: [meal]
    who: adult
    hours: 12:00..14:30
    means: [since(eat bread) > 6 h, since(eat turnip) > 6 h]
    rank: 2
    base: 0.1
    motives: {hunger: 1}
    goal:
      takes: 30 min
      effects: hunger -= 0.3
      text:
        - $name has no bread, and dines on a turnip.
        - $name eats a raw turnip, and tells anyone who looks that $they ${prefers|prefer} it.
  run home to eat:
    tags: [meal]
    who: child
    hours: 12:00..14:30
    means: today(run home to eat) == 0
    rank: 2
    base: 0.3
    motives: {hunger: 1}
    goal: {at: cottages, takes: 45 min, effects: hunger -= 0.45, text: ""}
  sup at home:
    tags: [meal]
    hours: 17:30..21:00
    means: today(sup at home) + today(sup at the inn) == 0
    rank: 2
    base: 0.4
    motives: {hunger: 1}
    goal: {at: cottages, takes: 40 min, effects: hunger -= 0.4, text: ""}
  sup at the inn:
    tags: [meal]
    who: adult
    hours: 17:30..21:00
    means:
      - today(sup at home) + today(sup at the inn) == 0
      - employer is not inn and here.stock >= 1 and purse >= here.price + 6
    rank: 2
    motives: {hunger: 1, loneliness: 0.4, purse: 0.015}     # a stat can be a motive too
    goal:
      at: inn
      takes: 40 min
      costs: [here.stock -= 1, purse -= here.price, here.till += here.price]
      effects: [hunger -= 0.5, loneliness -= 0.1]
      text:
        - $name has the fish pie at the inn.
        - $name asks what there is besides fish pie, and has the fish pie.
        - $name sups at the inn, lining up the bones round the plate.
        - $name sups at the inn, to save the washing-up.

  # ---- Errands: a little above work, so they are done on the way to it -------------------------

  buy bread:
    who: adult
    hours: 07:00..13:30
    means: [loaves < 2, here.stock >= 3, purse >= 3 * here.price]
    rank: 1
    base: if loaves < 1 or weekday is Saturday then 0.8 else 0      # it is shut on Sunday
    goal:
      at: bakery
      takes: 5 min
      costs: [here.stock -= 3, loaves += 3, purse -= 3 * here.price, here.till += 3 * here.price]
      text:
        - $name buys three loaves.
        - $name buys three loaves, having squeezed five.
        - $name buys bread, and gets the news thrown in.
  fetch supplies:
    who: buyer
    hours: Monday..Saturday 08:00..16:00
    means:
      - employer.materials < 3
      - here.stock >= 2 and employer.till >= 2 * here.price
    rank: 1
    base: 0.7
    goal:
      at: employer.supplier
      takes: 15 min
      costs:
        - here.stock -= 2
        - employer.materials += 2
        - employer.till -= 2 * here.price
        - here.till += 2 * here.price
      text:
        - >-
          $name barrows two ${if here is harbour then "baskets"
          else "sacks"} from the $here to the $employer.
        - >-
          $name pays ${2 * here.price} pence at the $here, and says what $they ${thinks|think} of
          that.
        - $name haggles at the $here, for the exercise, and pays the usual.
  have tools mended:
    who: adult
    means: [wear > 0.6, purse >= here.price, Brannock.place is forge]
    hours: 08:30..16:30
    rank: 1
    motives: {wear: 0.9}
    goal:
      at: forge
      takes: 20 min
      costs: [purse -= here.price, here.till += here.price]
      effects: wear = 0
      text:
        - >-
          $name brings Brannock a ${if me is fisher then "boathook"
          else if me is farmer then "scythe"
          else "mill pick"} in two pieces.
        - $name tells Brannock that it just came off in $their hand.
  ask for alms:
    who: adult
    hours: 09:00..17:00
    means: [purse < 6, loaves < 1, here.till >= 8]
    rank: 1
    base: 0.75
    goal:
      at: church
      takes: 10 min
      costs: [here.till -= 8, purse += 8]
      text:
        - $name has eightpence from the parish chest, and a text to go with it.
        - $name goes to the church to look at the windows, and comes out with eightpence.

  # ---- Work: a shift runs to noon or to five, and earns a share of Friday's till ---------------

  work the fields:
    tags: [work]
    who: farmer
    hours: &farm-hours [Monday..Saturday 06:30..11:00, Monday..Friday 12:30..16:00]
    means: weather in (fair, breezy)
    rank: 1
    base: 0.5
    goal:
      at: farm
      takes: &shift ((if hour < 12 then 12 else 17) - hour) * 1 h     # named here, reused as *shift
      costs: &clock-in [shifts += 1, employer.shifts owed += 1]
      effects:
        - here.stock += 0.3
        - wear += random(0.02, 0.14)
      text:
        - $name reaps the long field.
        - $name stands the sheaves up in stooks.
        - $name carts barley, behind a horse that knows the job better.
        - $name works down one side of the ten-acre and up the other.
        - $name turns the hay, and turns it back.
  thresh:                                   # scores less, so it is the work for wet days
    tags: [work]
    who: farmer
    hours: *farm-hours
    rank: 1
    base: 0.4
    goal:
      at: farm
      takes: *shift
      costs: *clock-in
      effects: [here.stock += 0.2, wear += 0.06]
      text:
        - $name threshes in the barn, out of the wet.
        - $name winnows in the barn door, sneezing.
        - $name greases the cart.
        - $name sorts the barn into things that might come in useful.
        - $name sews sacks and watches it come down.
  grind:
    tags: [work]
    who: Crispin
    hours: [Monday..Saturday 08:00..11:00, Monday..Friday 12:30..16:00]
    rank: 1
    base: 0.5
    goal:
      at: mill
      takes: *shift
      costs: *clock-in
      effects:
        - wear += 0.05
        - if: here.materials >= 2 and here.stock < 6
          then: [here.materials -= 2, here.stock += 2]
      text:
        - $name lets the water on to the wheel.
        - $name tends the stones, going slowly white.
        - $name weighs flour, with some help from his thumb.
        - $name gets an eel out of the works.
  bake:
    tags: [work]
    who: baker
    hours: 04:00..06:00
    means: [here.materials >= 1, here.stock < 36, today(bake) == 0]
    rank: 1
    base: 0.6
    goal:
      at: bakery
      takes: until 06:55
      costs: here.materials -= 1
      effects: here.stock += 12
      text:
        - $name lights the oven, with only the owl for company.
        - $name is up to the elbows in dough.
        - $name bakes a dozen, and the smell goes round the village knocking on doors.
  keep shop:
    tags: [work]
    who: baker
    hours: [04:00..11:30, 12:30..13:30]
    rank: 1
    base: 0.5
    goal:
      at: bakery
      takes: ((if hour < 12 then 12 else 14) - hour) * 1 h
      costs: *clock-in
      text:
        - $name minds the bakery counter.
        - $name serves in the shop, with the burnt ones turned to the wall.
        - $name leans on the counter, having been up for a very long time.
  fish:
    tags: [work]
    who: fisher
    hours: Monday..Saturday 05:00..09:00
    means: weather is not storm
    rank: 1
    base: 0.5
    goal:
      at: harbour
      takes: until 12:00
      costs: *clock-in
      effects:
        - wear += random(0.05, 0.2)
        - if: chance(if weather is breezy then 0.9 else 0.7)
          then: here.stock += 1
          else: say $name comes in with an empty basket and a long explanation.
      text:
        - $name puts out after herring.
        - $name rows out to see what is in the pots.
        - $name sails for the place that $they ${tells|tell} nobody about, where the others are.
  mend nets:
    tags: [work]
    who: fisher
    hours: [Monday..Saturday 05:00..11:00, Monday..Friday 12:30..16:00]
    rank: 1
    base: 0.4
    goal:
      at: harbour
      takes: *shift
      text:
        - $name mends nets on the quay.
        - $name tars the boat, and much of $themselves.
        - $name mends a lobster pot that a lobster has let itself out of.
        - $name baits lines and looks knowingly at the sky.
  work the forge:
    tags: [work]
    who: Brannock
    hours: [08:00..11:00, 12:30..16:00]
    rank: 1
    base: 0.5
    goal:
      at: forge
      takes: *shift
      costs: *clock-in
      text:
        - $name blows up the forge fire.
        - $name makes nails. Somebody always wants nails.
        - $name shoes a horse, which leans on her.
        - $name hits something until it is a hinge.
  cook:
    tags: [work]
    who: publican
    hours: 14:00..16:30
    means: [here.materials >= 1, here.stock < 14, today(cook) == 0]
    rank: 1
    base: 0.6
    goal:
      at: inn
      takes: 90 min
      costs: here.materials -= 1
      effects: here.stock += 6
      text:
        - $name makes fish pie.
        - $name puts a crust on the day's catch, with the heads looking out.
  keep the inn:
    tags: [work]
    who: publican
    hours: 15:00..22:30
    rank: 1
    base: 0.5
    goal:
      at: inn
      # Dorcas has her supper at six and Jory at seven, so that the bar is never left.
      takes: ((if hour >= 18 then 23 else if me is Dorcas then 18 else 19) - hour) * 1 h
      costs: *clock-in
      during: {loneliness: -0.06}
      text:
        - $name draws ale at the Eel and Lantern.
        - $name wipes the bar and agrees with everybody.
        - $name chalks up who owes what.
        - $name taps a new barrel, and makes sure of it.
  teach:
    tags: [work]
    who: Miss Quill
    hours: &school-hours [08:30..11:30, 12:30..14:30]
    rank: 1
    base: 0.5
    goal:
      at: school
      takes: &lessons ((if hour < 12 then 12 else 15) - hour) * 1 h
      text:
        - $name calls the register, which does not take long.
        - $name teaches the rivers of countries that nobody here will see.
        - $name sets a sum about a bath with the plug out.
        - $name hears the seven times table, as far as it goes.
  go to school:
    tags: [work]
    who: child
    hours: *school-hours
    rank: 1
    base: 0.5
    goal:
      at: school
      takes: *lessons
      text:
        - $name sits in school, looking out of the window.
        - $name squeaks away at a slate.
        - $name has brought something to school in a jar.
  tend the parish:
    tags: [work]
    who: Parson Teal
    hours: Monday..Saturday 09:00..11:00
    rank: 1
    base: 0.5
    goal:
      at: church
      takes: until 12:00
      text:
        - $name works on Sunday's sermon, which is about the roof.
        - $name winds the church clock and reasons with the bats.
        - $name looks for a text that will do for the miller without naming him.

  # ---- The weekend ----------------------------------------------------------------------------

  play cricket:
    hours: Saturday 14:00..15:30
    means: [weather is not storm, me is not elder]
    rank: 1
    base: 0.4
    goal:
      at: green
      takes: until 17:00
      during: {loneliness: -0.15}
      text:
        - $name turns out for cricket on the green, and is put where the ball seldom goes.
        - $name turns out for cricket on the green, with the bat that was $their grandfather's.
  worship:
    hours: Sunday 09:45..10:30
    rank: 1
    base: 0.9
    goal:
      at: church
      takes: until 11:45
      during: {loneliness: -0.1}
      # The plate takes half of what anyone has over 16 pence. It is what keeps the money moving.
      effects:
        - here.till += floor(max(0, purse - 16) / 2)
        - purse -= floor(max(0, purse - 16) / 2)
      text: ""

  # ---- Time off -------------------------------------------------------------------------------

  drink:
    tags: [company]
    who: adult
    hours: 18:00..22:00
    means: [employer is not inn, purse >= 8, today(drink) == 0]
    base: 0.15
    motives: {loneliness: 0.6, purse: 0.004}
    goal:
      at: inn
      takes: round(random(1 h, 2 h))
      costs: [purse -= 1, here.till += 1]
      effects: loneliness -= 0.08
      text:
        - $name has a pint at the Eel and Lantern.
        - $name makes a pennyworth of ale last.
        - $name looks in at the inn for just the one.
        - $name drinks to the weather, such as it is.
  stand a round:
    tags: [company]
    who: adult
    means:
      - place is inn and employer is not inn and hour >= 18
      - purse >= 30 and count(people here) >= 4 and since(stand a round) > 2 days
      - not any(p in people where p.doing is stand a round or p.since(stand a round) < 90 min)
    motives: {purse: 0.015}
    goal:
      takes: 30 min
      costs:
        for each: p in people here where p is adult
        do: [purse -= 1, inn.till += 1, p.friendship(me) += 0.1]
      text:
        - $name, with $purse pence and a warm feeling, stands the whole house a round.
        - $name calls for drinks all round, and is found to have many friends.
  chat:
    tags: [company]
    roles: {neighbour: people here}
    means:
      - neighbour.doing is drink or neighbour.doing is sit on the green
      - since(chat) > 3 h and since(refused chat) > 1 h
    base: 0.15
    motives: {loneliness: 0.7, friendship(neighbour): 0.2}
    goal:
      takes: 30 min
      joins:                                # the neighbour weighs it against what they are doing
        neighbour:
          base: 0.2
          motives: {loneliness: 0.7, friendship(asker): 0.4}
      during: {loneliness: -0.5}
      effects: [friendship(neighbour) += 0.15, neighbour.friendship(me) += 0.15]
      text:
        - $name and $neighbour go into the price of flour.
        - $name tells $neighbour about $their knee.
        - $name and $neighbour agree that it is not what it was.
        - $name tells $neighbour something that $neighbour told $them last week.
        - $name and $neighbour discuss whoever has just left.
        - $name gives $neighbour $their views on slugs.
        - $name and $neighbour try to remember the name of that man with the dog.
        - $name shows $neighbour how big it was.
        - $name and $neighbour work out how they are related.
        - $name asks after $neighbour's chimney.
        - $name and $neighbour have a low opinion of Upper Sallow.
        - $name lets $neighbour in on a cure for warts.
      refused:
        text:
          - $name remarks on the weather. $neighbour lets it pass.
          - $name tries to catch $neighbour's eye, but it is being kept elsewhere.
  sit on the green:
    tags: [company]
    who: adult
    hours: &free-hours [Monday..Saturday 09:00..19:00, Sunday 12:00..19:00]
    means: weather in (fair, breezy) and since(sit on the green) > 4 h
    base: 0.2
    motives: {loneliness: 0.4}
    goal:
      at: green
      takes: round(random(1 h, 2 h))
      effects: loneliness -= 0.05
      text:
        - $name sits on the green and watches other people work.
        - $name takes the bench under the elm.
        - $name has a word with the ducks.
        - $name leans on the pump, which has been the making of many an afternoon.
        - $name strolls once round the green, and then, for a change, the other way.
        - $name reads the parish notices, in case they have changed.
  dig the garden:
    who: adult
    hours: *free-hours
    means:
      - weather in (fair, breezy)
      - since(dig the garden) > (if me is elder then 20 h else 3 days)
    base: 0.32
    goal:
      at: cottages
      takes: 90 min
      text:
        - $name earths up $their turnips.
        - $name goes along the cabbages, dealing with slugs individually.
        - $name digs the garden, and turns up another piece of the same blue plate.
        - $name measures $their marrow, and then, over the fence, next door's.
  play:
    who: child
    hours: *free-hours
    means: [weather is not storm, since(play) > 2 h]
    base: 0.5
    goal:
      at: green
      takes: round(random(1 h, 2 h))
      during: {loneliness: -0.15}
      text:
        - >-
          $name ${if weather is rain then "dams the lane"
          else "goes further up the elm than is allowed"}.
        - $name is a pirate, and the horse trough is the sea.
        - $name tries to teach a duck to fetch.
        - $name runs round the green for no reason.
        - $name has found a really good stick.
        - $name buries a beetle with full honours, and it gets out.
  potter:                                   # always possible, so that nobody stands idle
    base: 0.25
    motives: {tiredness: 0.1}
    goal:
      at: cottages
      takes: 30 min
      text: ""

events:
  the sky changes:
    at: 04:00
    effects:                                # weather tends to last, and rain to get worse
      - if: weather is rain
        then: weather = pick(fair, breezy, rain, storm)
        else: weather = pick(fair, fair, breezy, breezy, rain, rain, storm)
      - >-
        say $weekday ${if weather is fair then "comes up fair"
        else if weather is breezy then "is bright and blowy, good for washing and herring"
        else if weather is rain then "is wet, and there will be no reaping"
        else "brings a storm, and no boat will go out"}.
    text: ""
  the gulls come:
    at: 20:00
    effects: harbour.stock = min(harbour.stock, 3)      # fish does not keep
    text: ""
  pay day:
    at: Friday 17:00
    effects:                                # each till keeps 40 pence to trade with, if it trades
      for each: p in people where p.shifts > 0
      do:
        - p.wages = p.employer.till - (if p.employer.supplier is nowhere then 0 else 40)
        - p.wages = floor(max(0, p.wages) * p.shifts / p.employer.shifts owed)
        - p.employer.till -= p.wages
        - p.purse += p.wages
        - p.employer.shifts owed -= p.shifts
        - p.shifts = 0
    text: Pay day. Every till in the village is tipped out and counted into heaps.
  the service:
    at: Sunday 10:30
    text: >-
      Parson Teal preaches to ${count(p in people where p.doing is worship) - 1} souls, on the
      camel and the needle, and the plate goes round.
  stipends:
    at: Sunday 12:00
    effects:                                # the rest of the chest is kept for alms
      for each: p in people where p.employer is church
      do:
        - p.wages = min(22, floor(church.till / 3))
        - church.till -= p.wages
        - p.purse += p.wages
    text: The parson and the schoolmistress are paid out of the plate, less the buttons.

stories:
  from the sea to the table:
    beats:
      - {action: fish, who: catcher}
      - {action: fetch supplies, who: Dorcas}
      - {action: sup at the inn, who: catcher}
    within: 1 day
  feast and famine:
    beats:
      - {action: drink, who: spendthrift}
      - {action: ask for alms, who: spendthrift}
    within: 2 days
  thawing out:
    beats:
      - {action: refused chat, who: one, roles: {neighbour: other}}
      - {action: chat, who: one, roles: {neighbour: other}}
