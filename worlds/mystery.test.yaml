world: mystery.yaml
tests:
  the desperate get a weapon, and get him alone:
    at: "21:00"
    given: [fear(Ambrose) = 1, cunning = 0, move Rollo to the drawing room]
    who: Rollo
    plans: [borrow (the poker), "take aside (Ambrose, the billiard room)", "strike (Ambrose, the poker)"]

  if he is alone already there is no need to ask:
    at: "21:00"
    given: [fear(Ambrose) = 1, cunning = 0, move Ambrose to the library, move Enid to the library]
    who: Enid
    plans: [borrow (the paper knife), "strike (Ambrose, the paper knife)"]

  nobody kills for a small fright:
    at: "21:00"
    given: fear(Ambrose) = 0.5
    who: Rollo
    cannot: do murder

  the innocent say where they were:
    given: [move Quill to the hall, alarm = yes, scene = the study, alibi = the library,
            move Quill to the drawing room, questioner = Quill]
    who: Hobday
    plans: ["give an alibi (Quill, the library)"]

  whoever was at the scene says somewhere else:
    given: [move Quill to the hall, alarm = yes, scene = the study, alibi = the study,
            move Quill to the drawing room, questioner = Quill]
    who: Hobday
    plans: ["give an alibi (Quill, the pantry)"]

  and so does whoever was stealing:
    given: [move Quill to the hall, alarm = yes, scene = the study, alibi = the library, ashamed = yes,
            move Quill to the drawing room, questioner = Quill]
    who: Hobday
    plans: ["give an alibi (Quill, the pantry)"]

  Miss Quill goes by what she is told, and not by what is so:
    at: day 2 12:30
    given: [weapon = the poker, Enid tells me that Rollo.borrowed = the poker]
    who: Quill
    chooses: accuse (Rollo)

  somebody is always accused of it:
    days: 2
    seeds: 3
    eventually: [killer is not nobody, accused is not nobody]
    never: killer is Quill
