"""Small worlds to vary, and what loading them gives."""

from textwrap import dedent, indent

from agents import Simulation, WorldError, loads

HEAD = """\
motives:
  thirst: {start: 0.5, range: 0..1, drift: 0.1}
stats:
  door open: no
  coins: 3
places:
  inn:
  well:
characters:
  Ida: {tags: [host]}
  Tom:
actions:
  rest:
"""


def in_action(lines):
    return f"{HEAD}  drink:\n{indent(dedent(lines).strip(chr(10)), '    ')}\n"


def in_goal(lines):
    return in_action(f"base: 1\ngoal:\n{indent(dedent(lines).strip(chr(10)), '  ')}")


def problems(text):
    try:
        return loads(text).warnings
    except WorldError as error:
        assert error.problems
        return error.problems


def only_problem(text):
    found = problems(text)
    assert len(found) == 1, "\n".join(map(str, found)) or "it loaded"
    return found[0]


def wording(problem):
    return f"{problem.message}\n{problem.hint}"


def line_of(problem):
    return problem.position.source.line(problem.position.line)


def story(world, days=1):
    events = Simulation(world).run(days)
    return [(e.t, e.who, e.event, e.action, e.place, e.score, e.text) for e in events]


def first_text(text):
    return Simulation(loads(text)).step()[0].text
