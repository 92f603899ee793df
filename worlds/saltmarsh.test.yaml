world: saltmarsh.yaml
tests:
  a slander turns her against the wrong man:
    given: Captain Ross tells Harriet that villain = Mr Thorne
    days: 0.1
    eventually: Harriet.esteem(Mr Thorne) == -0.5

  and the truth turns her back, and further:
    given: Captain Ross tells Harriet that villain = Mr Thorne
    what if: {at: "07:00", effect: Harriet finds out villain}
    days: 0.1
    eventually: [Harriet.esteem(Mr Thorne) == 0.3, Harriet.esteem(Captain Ross) < 0]

  he has no name to clear with those who have heard nothing:
    at: "19:00"
    who: Mr Thorne
    cannot: clear his name
