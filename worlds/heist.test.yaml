world: heist.yaml
tests:
  Pym talks her way in:
    who: Pym
    plans: [flatter the butler, flatter the butler, borrow the key, unlock the case, take the sapphire, row away]

  Brack breaks his way in:
    who: Brack
    plans: [pick up (the crowbar), prise the case open, take the sapphire, row away]

  Vesper goes over the roof:
    who: Vesper
    plans: [pick up (the fishing rod), fish for it, row away]

  it is the scruple that decides, and not the name:
    given: [Pym.honesty = 1, Pym.gentleness = 0]
    who: Pym
    plans: [pick up (the crowbar), prise the case open, take the sapphire, row away]

  once a rival has it, the case is no longer the point:
    given: the sapphire.holder = Brack
    who: Vesper
    plans: [pick a pocket (Brack), row away]

  nobody is robbed twice by the same hand:
    given: [the sapphire.holder = Brack, Brack.on guard(Vesper) = yes]
    who: Vesper
    plans: nothing
    chooses: dance

  whoever has it waits for the tide:
    given: the sapphire.holder = Pym
    who: Pym
    plans: row away
    chooses: dance

  the sapphire leaves by boat:
    seeds: 10
    eventually: thief is not nobody
