"""One slip gives one message, on its own line, in a writer's words."""

import pytest
import yaml

from agents import Simulation, loads
from tests.loading.worlds import (
    HEAD,
    first_text,
    in_action,
    in_goal,
    line_of,
    only_problem,
    problems,
    wording,
)

JARGON = ("mapping", "scalar", "token", "alias", "anchor", "flow", "block", "node", "simple key")


def check(text, line, words, severity="error"):
    problem = only_problem(text)
    assert words in wording(problem)
    assert line in line_of(problem)
    assert problem.severity == severity
    assert not [word for word in JARGON if word in wording(problem)]


AWKWARD_TEXTS = [
    "A sign reads: no credit.",
    "$name has one thought:",
    '"More," says $name.',
    '"More": that is all.',
    "'More,' says $name.",
    "'Tis a dry day.",
    "*Hic.* It is empty.",
    "*hic*",
    "*hic",
    "**Empty.**",
    "[Aside] It is empty.",
    "[Aside]: it is empty.",
    "{Aside} It is empty.",
    "{aside}",
    "& so on.",
    "&then it is empty.",
    "% of nothing.",
    "@Tom, it is empty.",
    "`Empty`, it says.",
    "!Ay, it is empty.",
    "! It is empty.",
    "!!! Empty.",
    "> It is empty.",
    "| It is empty.",
    ", and it is empty.",
    "“Listen: it is empty.”",
    'It is Tom\'s: "mine", he says.',
]


@pytest.mark.parametrize(
    "layout", ["text: {}\ntakes: 1 h", "text:\n  - Fine.\n  - {}", "text:\n- {}"]
)
@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_text_is_shown_quoted_and_the_advice_works(text, layout):
    problem = only_problem(in_goal(layout.format(text)))
    assert text in line_of(problem)
    assert not [word for word in JARGON if word in wording(problem)]
    advised = problem.hint.split("\n")[-1].strip()
    assert yaml.safe_load(advised) in ({"text": text}, [text])


@pytest.mark.parametrize(
    ("goal", "line", "words"),
    [
        ("effects:\n  - coins -= 1\n    door open = yes", "door open", "a dash is missing"),
        ("effects:\n  coins -= 1\n  door open = yes", "door open", "a dash is missing"),
        ("effects:\n  - coins -= 1\n  door open = yes\ntakes: 1 h", "door open", "dash is missing"),
        ("effects:\n  - say Cheers.\n    coins -= 1", "coins", "a dash is missing"),
        ("effects:\n  - say Cheers\n    conis -= 1", "conis", "a dash is missing"),
        ("effects:\n  - say Cheers.\n    gain rest", "gain", "a dash is missing"),
        ("effects:\n  - say Cheers.\n    say Again.", "Again", "a dash is missing"),
        ("effects:\n  - say A long\n    toast.\n    coins = 0", "coins", "a dash is missing"),
        ("effects:\n  - coins = 0\n    say Cheers.", "Cheers", "a dash is missing"),
        ("effects:\n  - coins = 0\n    - thirst = 0", "thirst", "dash is out of line"),
        ("effects:\n  - say Cheers.\n    - thirst = 0", "thirst", "dash is out of line"),
        ("effects:\n  - coins = 0\n  if: door open\n  then: coins = 1", "if:", "has no dash"),
        ("effects:\n  - coins = 0\n    if: door open\n    then: coins = 1", "if:", "dash"),
        ("effects:\n  -coins = 0\n  -thirst = 0", "-coins", "a plain dash and a space"),
        ("effects:\n  - coins = 0\n  -thirst = 0", "-thirst", "a plain dash and a space"),
        ("effects:\n  • coins = 0", "coins", "a plain dash and a space"),
        ("effects:\n  * coins = 0", "coins", "starts with a dash"),
        ("effects: - coins = 0", "coins", "the line below"),
        ("effects: coins = 0, thirst = 0", "coins", "[coins = 0, thirst = 0]"),
        ("effects:\n  - if: door open\n  - then: coins = 0", "then", "drop its dash"),
        (
            "effects:\n  - if: door open\n    then: coins = 0\n  - else: coins = 1",
            "else",
            "drop its",
        ),
        ("effects:\n  - for each: p in people\n  - do: p.coins = 0", "do:", "`for each` above"),
        ("effects:\n  - if: door open\n      then: coins = 0", "then", "indented too far"),
        ("effects:\n  - if: door open\n    than: coins = 0", "than", "Did you mean `then`"),
        ("effects:\n  - if door open:\n    - coins = 0", "if door", "`if: door open`"),
        ("effects:\n  - if:door open\n    then: coins = 0", "if:", "a space after the colon"),
        ("effects:\n  - if: !door open\n    then: coins = 0", "!door", "`not door open`"),
        ("effects:\n  - say Tom cries: more!", "say", '- "say Tom cries: more!"'),
        ("effects: say Tom cries: more!", "say", 'effects: "say Tom cries: more!"'),
        ("effects:\n  - coins: 0", "coins", "`coins = 0`"),
        ("effects: [say Well, cheers., coins = 0]", "say", "the comma ended the text"),
        ("effects: [coins -= 0,5, thirst = 0]", "coins", "Write 0.5"),
        ("effects: coins -= 0,5", "coins", "Write 0.5"),
        ("effects: coins = 1,000", "coins", "Write 1000, or 1.000"),
        ("effects: coins = min(coins, 0,5)", "coins", "Write 0.5"),
        ("effects: door open = chance(0,3)", "chance", "Write 0.3"),
        ("effects: door open = chance(30%)", "chance", "0.3"),
        ("effects: coins = pick(1, 2,5)", "pick", "Write 2.5"),
        ("effects: door open = !door open", "door", "Write `not`"),
        ("text: [$name sighs, and drinks.]", "text", "the comma ended the text"),
        ("text: [$name ${sighs|sigh}.]", "text", "`${` needs quotes"),
        ("text:\n  - One.\n    - Two.", "Two", "dash is out of line"),
        ("text:\n  - One.\n  Two.\ntakes: 1 h", "Two", "a dash is missing"),
        ("text:\n  -One.\n  -Two.", "One", "a space after the dash"),
        ('text: "Cheers.\ntakes: 1 h', "Cheers", "never closed"),
        ('text: "Cheers.\neffects: say Again"', "Cheers", "never closed"),
        ('text: "Drawn like \\o/"', "Drawn", "single quotes"),
        ("text: It goes on\n  and Tom says: enough.", "enough", "needs quotes"),
        ("text: It goes on\nand on.\ntakes: 1 h", "and on", "indented further"),
        ("text: Cheers.\n  takes: 1 h", "takes", "indented too far"),
        ("takes:30 min", "takes", "`takes: 30 min`"),
        ("takes:30 min\nat: inn", "takes", "`takes: 30 min`"),
        ("at: inn\ntakes:30 min\ntext: Cheers.", "takes", "`takes: 30 min`"),
        ("at: inn\ntakes：30 min", "takes", "`takes: 30 min`"),
        ("text:Cheers.\nat: inn", "text", "`text: Cheers.`"),
        ("takes 30 min", "takes", "`takes: 30 min`"),
        ("at: inn\ntakes 30 min", "takes", "a colon is missing"),
        ("takes = 30 min", "takes", "`takes: 30 min`"),
        ("takes: 1,5 h", "takes", "Write 1.5"),
        ("takes: 1/2 h", "takes", "`0.5 h`"),
        ("takes: 10-20 min", "takes", "`random(10 min, 20 min)`"),
        ("takes: 10..20 min", "takes", "`random(low, high)`"),
        ("takes: until 9", "takes", "`09:00`"),
        ("effects: door open = yes and coins = 0", "door", "cannot join two effects"),
        ("effects: coins = 0 and thirst = 0", "coins", "cannot join two effects"),
        ("effects: coins = 1 000", "coins", "between its thousands"),
        ("effects: if door open then coins = 0", "if", "with a colon"),
        (
            "effects:\n  if: door open\n  then:\n  - coins = 0\n  - else: coins = 1",
            "else",
            "Drop its",
        ),
        ("takes: 1 h 30", "takes", "its unit"),
        ("at: inn\nmeans: coins > 0", "means", "key of an action: is it indented too far"),
        ("at: inn\nAt: well", "At", "on line 17 and on line 18"),
        ("- at: inn\n- takes: 1 h", "at", "Drop the dashes"),
        ("at: inn\n- takes: 1 h", "takes", "Drop the dash"),
    ],
)
def test_slips_in_a_goal(goal, line, words):
    check(in_goal(goal), line, words)


@pytest.mark.parametrize(
    ("action", "line", "words"),
    [
        ("means: !door open", "means", "`not door open`"),
        ("means: ! door open", "means", "`not door open`"),
        ("means: !(coins > 1)", "means", "`not (coins > 1)`"),
        ("means:\n  - !door open", "door", "`not door open`"),
        ("means: [coins > 1, !door open]", "means", "`not`"),
        ("means: coins > 1 && door open", "means", "Write `and`"),
        ("means: coins => 1", "means", "`>=`"),
        ("means: > 1", "means", "cannot start with `>`"),
        ("means:\n  - coins > 1\n    door open", "door", "a dash is missing"),
        ("means:\n  - door open\n    not door open", "not door", "a dash is missing"),
        ("means:\n  - coins > 1\n    - thirst > 0.2", "thirst", "dash is out of line"),
        ("means:\n  -coins > 1", "coins", "a plain dash and a space"),
        ("means:\n  – coins > 1", "coins", "a plain dash and a space"),
        ("means: [coins > 0,5]", "means", "Write 0.5"),
        ("means: [coins > 1\nbase: 1", "means", "`[` is never closed"),
        ("means: [coins > 1,, door open]", "means", "a comma too many"),
        ("means: coins in (1, 2,5)", "means", "Write 2.5"),
        ("means: time > 9", "means", "`09:00`, or use `hour`"),
        ("means: time > 9.30", "means", "`09:30`"),
        ("means: weekday in [Monday, Friday]", "means", "`x in (a, b)`"),
        ("means: [weekday in [Monday, Friday]]", "means", "`x in (a, b)`"),
        ("means: time in 9..17", "means", "`09:00`"),
        ("means: hour > 09:00", "means", "`09:00`"),
        ("means: weekday is Friday or Sunday", "means", "`weekday in (Friday, Sunday)`"),
        ("means: place == inn or well", "means", "`place in (inn, well)`"),
        ("means: door open and place is inn or well", "means", "`place in (inn, well)`"),
        ("means: place is inn or well and door open", "means", "`place in (inn, well)`"),
        ("means: place is not inn or well", "means", "`place not in (inn, well)`"),
        ("means: coins is 1 or 2", "means", "`coins in (1, 2)`"),
        ("means: me is host or Tom", "means", "`me in (host, Tom)`"),
        ("motives: {thirst: 0,5}", "motives", "Write 0.5"),
        ("motives: {thirst: -0,5, coins: 1}", "motives", "Write 0.5"),
        ("motives: {thirst:1}", "motives", "`thirst: 1`"),
        ("motives:{thirst: 1}", "motives", "a space after the colon"),
        ("motives:{thirst: 1, coins: 2}", "motives", "a space after the colon"),
        ("motives: {thirst: 1 coins: 2}", "motives", "a comma is missing"),
        ("motives: {thirst: 1\nbase: 1", "motives", "`{` is never closed"),
        ("motives: thirst: 1", "motives", "two `key:`"),
        ("motives:\n  thirst = 1", "thirst", "`thirst: 1`"),
        ("motives:\n  thirst: 1\n  base: 2", "base", "indent it less"),
        ("motives:\n  thirst: 1\n  goal:\n    at: inn\n    takes: 1 h", "goal", "indent it less"),
        ("base: [0,5]", "base", "Write 0.5"),
        ("goal:\ntakes: 1 h\nat: inn", "takes", "Indent `takes` and `at` under `goal:`"),
        ("goal\n  takes: 1 h", "goal", "a colon is missing"),
        ("goal:\n    at: inn\n  takes: 1 h", "takes", "indentation does not match"),
        ("goal: {takes: 1,5 h}", "goal", "Write 1.5"),
        ("goal: {takes:1 h, at:inn}", "goal", "`takes: 1 h`"),
        ("goal: {at: inn, takes 1 h}", "goal", "`takes: 1 h`"),
        ("goal: {text: Slowly, sadly, $name drinks., at: inn}", "goal", "the comma ended the text"),
        ("goal: {text: $name pays, takes}", "goal", "the comma ended the text"),
        ("goal: {text: $name ${drinks|drink}.}", "goal", "`${` needs quotes"),
        ("goal: {text: A sign: closed.}", "goal", "put the text in quotes"),
        ('goal: {text: "More," says $name.}', "goal", "quotes"),
        ("goal: {text: *Hic.* Gone.}", "goal", "quotes"),
        ("goal: {text: $name [sighs].}", "goal", "quotes"),
        ("goal: {text: At table #2.}", "goal", "`#` starts a comment"),
        ("goal: {effects: coins = 0, thirst = 0}", "goal", "`effects: [a, b]`"),
        ("tags: slow, wet", "tags", "`[slow, wet]`"),
        ("tags:\n  - slow\n    wet", "wet", "a dash is missing"),
        ("who: Ida, Tom", "who", "`[Ida, Tom]`"),
        ("hours: 9..17", "hours", "09:30"),
        ("base: 1\n\tmeans: door open", "means", "indent with spaces"),
        ("motivs: {thirst: 1}", "motivs", "Did you mean `motives`?"),
        ("role: {friend: people}\nmeans: friend is host", "role", "Did you mean `roles`?"),
        ("with: {pal: people}\nmeans: pal is host\ngoal: {text: $pal nods.}", "with", "no key"),
    ],
)
def test_slips_in_an_action(action, line, words):
    check(in_action(action), line, words)


USES = in_action(
    "who: host\nmeans: [door open, Tom.coins > 1]\nmotives: {thirst: 1}\ngoal: {at: well}"
)


@pytest.mark.parametrize(
    ("sound", "typed", "line", "words"),
    [
        ("motives:\n", "start:06:00\nmotives:\n", "start", "`start: 06:00`"),
        ("stats:\n", "start:06:00\nstats:\n", "start", "`start: 06:00`"),
        ("motives:\n", "title: Ida: A Life\nmotives:\n", "title", 'title: "Ida: A Life"'),
        ("motives:\n", "motivs:\n", "motivs", "Did you mean `motives`?"),
        ("motives:\n", "needs:\n", "needs", "no key `needs`"),
        ("characters:", "charcters:", "charcters", "Did you mean `characters`?"),
        ("range: 0..1", "range: 0,1", "range", "`range: 0..1`"),
        ("range: 0..1", "range: 0, 1", "range", "`0..1`"),
        ("range: 0..1", "range: 0-1", "range", "`0..1`"),
        ("range: 0..1", "range: 0..1,5", "range", "Write 1.5"),
        ("range: 0..1", "range: [0, 0,5]", "range", "0.5"),
        ("drift: 0.1", "drift: 0,05", "drift", "Write 0.05"),
        ("coins: 3", "coins: 3,5", "coins", "Write 3.5"),
        ("coins: 3", "coins: [0,5]", "coins", "Write 0.5"),
        ("coins: 3", "coins: 0-10", "coins", "`range: 0..10`"),
        ("  Ida: {tags: [host]}\n  Tom:", "  - {name: Ida, tags: host}\n  - Tom", "Ida", "`Ida:`"),
        ("coins: 3", "coins:3", "coins", "`coins: 3`"),
        ("coins: 3", "coins:\n  start: 3", "start", "If it belongs to `coins`, indent it"),
        ("coins: 3", "coins: 3\nstats:\n  luck: 1", "stats", "given twice"),
        ("  coins: 3", "coins: 3", "coins", "If it belongs under `stats`, indent it"),
        ("  inn:\n  well:", "  inn\n  well", "inn", "each needs a colon"),
        ("  inn:\n  well:", "  inn, well", "inn", "`[inn, well]`"),
        ("  well:", "    well:", "well", "a place has no key `well`"),
        ("  Tom:", "  Tom:\n  pronouns: he", "pronouns", "If it belongs to `Tom`, indent it"),
        ("  Tom:", "  Tom", "Tom", "a colon is missing"),
        ("  Tom:", "  Tom:\n  Guest #2:", "Guest", "starts a comment"),
        ("[host]", "host, cook", "tags", "`tags: [a, b]`"),
        ("  rest:", "  rest:\n  goal:\n    at: inn", "goal", "If it belongs to `rest`, indent it"),
        ("actions:", "---\nactions:", "actions", "second document"),
        ("  rest:", "  rest: !!python/object:os.system {}", "rest", "only plain values"),
        ("  rest:", "  rest: *usual", "rest", "`&usual`"),
    ],
)
def test_a_slip_in_a_declaration_does_not_fault_its_uses(sound, typed, line, words):
    assert not problems(USES)
    check(USES.replace(sound, typed, 1), line, words)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (in_goal("text: At table #2, alone."), "table", '"At table #2, alone."'),
        (in_goal("text: At table # 2"), "table", "dropped `# 2`"),
        (in_goal("text: #1 on the list."), "#1", "dropped `#1 on the list.`"),
        (in_goal("text: $name hits the # key twice."), "key", "dropped"),
        (in_goal("text:\n  - So dry. #thirsty"), "dry", "dropped `#thirsty`"),
        (in_goal("effects: say Room #9!"), "Room", '"say Room #9!"'),
        (f"title: Inn #4\n{HEAD}", "title", '"Inn #4"'),
        (in_action("hours: [Mon, Wed 9am..noon]"), "hours", "`Mon and Wed 9am..noon`"),
        (in_goal("text: [sighs]"), "sighs", '"[sighs]"'),
        (in_goal("text: [Later, $name drinks.]"), "Later", "the comma ended the text"),
        (in_goal("text:\n  - One.\n    Two."), "Two", "is a dash missing?"),
        (in_goal("text: >\n  Cheers.\n  takes: 1 h"), "takes", "part of the text"),
        (in_action("considerations:\n  dry: thirst\n  rank: 1"), "rank", "indent it less"),
        (HEAD.replace("coins: 3", "coins:\n    start: 3\n  drift: 1"), "drift: 1", "`coins`"),
        (
            HEAD.replace("inn:", "inn:\n    facts:\n      ale: 1\n      private: yes"),
            "private",
            "less",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_what_may_be_meant_loads_with_a_warning(text, line, words):
    check(text, line, words, "warning")


@pytest.mark.parametrize(
    "action",
    [
        "means: [coins > 0, weekday not in (Saturday, Sunday), min(1,max(2, 3)) == 1]",
        "means: coins > 0 and\n  thirst > 0.1",
        "means:\n  - coins > 0\n    and not\n    door open",
        "means: coins\n  - 1 > 0",
        "means: -coins < 0",
        "hours: [09:00..12:00,13:00..17:00, 6am..7am,8pm..9pm]",
        "hours: Sat, Sun and Mon 09:00..12:00",
        "hours: SAT AND SUN 09:00..12:00",
        "motives: {thirst: {weight: 1, curve: sigmoid(steepness = 5, centre = 0.6)}}",
        "goal: {effects: [coins = clamp(coins, 0,5), coins = random(0,5), coins = pick(1,2,3)]}",
        "goal:\n  effects:\n    - say The old women of the town\n      say that it is cursed.",
        "goal:\n  effects:\n    - coins += 1\n      - thirst",
        "goal:\n  text: $name drinks.  # a comment\n  takes: 1 h # another",
        "goal:\n  text: One sentence.\n    And another.",
        "goal:\n  text:\n    - A sentence that\n      goes on.",
        'goal:\n  text: "A quoted text that goes\n    on: and on."',
        "goal:\n  text: [$name drinks, $name sips]",
        "goal:\n  text: At 09:30 it is Tom's *turn* [again] & 100% #\n",
    ],
)
def test_sound_writing_gets_no_message(action):
    assert problems(in_action(action)) == ()


def test_a_section_indented_under_the_one_above():
    check("characters:\n  Ida:\n  actions:\n    rest: {base: 1}", "actions", "indent it less")


def test_commas_inside_round_brackets_are_joined_again():
    world = loads(in_action("motives: {thirst: max(1, min(4, 6)), coins: 2}\nbase: 1"))
    assert Simulation(world).step()[0].score == 1 + 0.5 * 4 + 3 * 2


def test_text_keeps_every_character():
    typed = "[sighs] [/] <b>all</b> {of} it; 50% & *more* \\n ‘so’ “there”"
    assert first_text(in_goal(f"text: $name {typed}")) == f"Ida {typed}"


def test_slips_that_stop_yaml_do_not_hide_other_errors():
    text = in_action(
        "means: !door open\nbase: conis\ngoal:\n  text: Note: this.\n  takes:1 h\n  at: in n"
    )
    assert [problem.position.line for problem in problems(text)] == [15, 16, 18, 19, 20]


def test_a_comma_in_brackets_parts_a_day_from_its_time():
    check(in_action("hours: [Saturday, 9am..5pm]"), "Saturday", "`Saturday 9am..5pm`", "warning")
    event = HEAD + "events: {bell: {at: %s}}"
    check(event % "[day 2, 14:00]", "day 2", "no comma", "warning")
    assert problems(event % "[day 2 09:00, 14:00]") == problems(event % "[Mon, Wed]") == ()


@pytest.mark.parametrize("name", ["thought", "unseen", "language", "beliefs", "while"])
def test_a_guest_may_be_named_like_a_later_key(name):
    action = f"roles: {{{name}: people}}\ngoal:\n  joins:\n    {name}: always"
    assert problems(in_action(action)) == ()


def test_a_motive_may_be_named_like_a_later_key():
    motives = "motives:\n  fear:\n    start: 1\n  because: %s\ncharacters: [Ida]\nactions: [rest]"
    assert problems(motives % "0.5") == ()
    check(motives % "it is late", "because", "belongs to `fear`, indent it further")


def test_a_thought_and_a_reason_are_texts():
    goal = loads(in_goal("thought: “Not again.”")).actions["drink"].goal
    assert goal.thought.variants == (("“Not again.”",),)
    check(in_goal("thought: At table #two."), "thought", "dropped `#two.`", "warning")
    check(in_goal("thought: One thing: supper."), "thought", "colon in it needs quotes")
    check(HEAD.replace("drift: 0.1", "because: dry, as ever"), "because", "comma ended the text")


def test_elsewhere_they_are_names():
    assert problems(HEAD.replace("coins: 3", "thought: “Tom”\n  because: &unused 3")) == ()


def test_a_phrase_given_twice():
    check(f"{HEAD}phrases:\n  waits: a\n  Waits: b", "Waits", "given twice")


@pytest.mark.parametrize("verb", ["tell", "forget", "find out"])
def test_a_verb_takes_no_colon(verb):
    check(in_goal(f"effects:\n  - {verb}: coins"), verb, f"Write `{verb} coins`")
