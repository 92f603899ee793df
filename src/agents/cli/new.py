"""`storyday new`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import options, output
from agents.diagnostics import misuse
from agents.files import writing
from agents.loading.shipped import ENDINGS

SCHEMA = "storyday.schema.json"

_HEADER = f"""\
# yaml-language-server: $schema={SCHEMA}
# The line above lets an editor complete the words of this file and underline slips.

"""

_WORLD = """\
title: The Keeper of the Light
start: Monday 06:00

facts:                        # what is true of the world
  fish in the larder: 1

motives:                      # what drives each character; drift is the change in an hour
  hunger: {start: 0.4, range: 0..1, drift: 0.06}
  tiredness: {start: 0, range: 0..1, drift: 0.05}

places:                       # everyone starts at the first
  cottage:
  jetty: {open: 06:00..19:00}
paths:
  cottage: {jetty: 15 min}

characters:
  Maren:
    pronouns: she

# Of the actions whose means hold, a character does the one that scores highest.
actions:
  eat:
    means:                    # CAN she? All of these must hold.
      - fish in the larder > 0
      - hunger > 0.3
    motives: {hunger: 1}      # WOULD she? The score is each motive times its weight, added up.
    goal:                     # What THEN happens.
      at: cottage
      takes: 45 min
      costs: fish in the larder -= 1    # as it starts
      effects: hunger -= 0.5            # as it finishes
      text: $name fries a fish and eats it from the pan.

  go fishing:
    means: fish in the larder < 2
    base: 0.3                 # added to the score
    motives: {hunger: 0.4, tiredness: -0.2}
    goal:
      at: jetty
      takes: 2 h
      text: $name drops a line off the end of the jetty.
      effects:
        - if: chance(0.6)     # each seed has its own luck
          then:
            - fish in the larder += 1
            - say A mackerel takes the hook.
          else: say Nothing bites.

  tend the lamp:
    base: 0.25                # what she does when nothing presses
    goal:
      at: cottage
      takes: 1 h
      text: $name polishes the great lens.

  sleep:
    hours: 21:00..04:00       # when it may start
    base: 0.3
    motives: {tiredness: 1}
    goal:
      at: cottage
      takes: until 06:00
      during: {tiredness: -0.1, hunger: 0.02}    # in place of the usual drift
      text: $name banks the stove and turns in.
"""

_TESTS = """\
# What must stay true as the world grows. Run these with `storyday test`.
world: {world}

tests:
  a hungry keeper eats:       # one turn
    at: 12:00
    given: [Maren.hunger = 0.9, fish in the larder = 1]
    who: Maren
    can: [eat, go fishing]
    cannot: sleep
    scores: {{eat: 0.90, go fishing: 0.66}}
    chooses: eat
    then: [fish in the larder == 0, hunger < 0.5]

  an empty larder sends her fishing:
    at: 12:00
    given: fish in the larder = 0
    who: Maren
    cannot: eat
    chooses: go fishing

  she seldom starves:         # whole runs, one for each seed
    days: 3
    seeds: 20
    never: Maren.hunger >= 1
    share: 0.8                # of the seeds
"""

_KIT_WORLD = """\
title: Four Under One Roof
include: [daily life, company]    # to read one: storyday show company
                                  # for a story that takes a year: include: [society]

places:                           # the kits find places by their tags
  cottage: {tags: home}
  inn: {tags: [food, social]}
paths:
  cottage: {inn: 10 min}

characters:
  Ada: {pronouns: she, relations: {attraction: {Cy: 0.4}}}
  Ben: {pronouns: he, stats: {temper: 1.5}}
  Cy: {pronouns: they}
  Dot: {pronouns: she, stats: {sociability: 1.3}}

# Things to try: take the # from the start of the lines.
#secrets:                         # for people to gossip about
#  the key: {known by: Dot, text: there is a key to the cellar after all}
#actions:
#  sleep: {hours: 01:00..09:00}   # change one key of a kit's action
#  wash: no                       # leave one out
#  fish:                          # add your own
#    hours: 14:00..17:00
#    base: 0.3
#    goal: {takes: 3 h, text: $name goes fishing.}
"""

_KIT_TESTS = """\
# What must stay true as the world grows. Run these with `storyday test`.
world: {world}

tests:
  hunger comes before talk:   # one turn
    at: 12:00
    given: Ben.hunger = 0.9
    who: Ben
    can: talk
    scores: {{eat: 1.20}}
    chooses: eat
    then: place is inn

  Ben speaks his mind:
    at: 11:00
    given: [Ben.grudge(Dot) = 0.5, Ben.anger = 0.6]
    who: Ben
    chooses: quarrel (Dot)

  Ada usually wins Cy:        # whole runs, one for each seed
    days: 7
    seeds: 10
    eventually: Ada.sweetheart is Cy
    share: 0.5                # of the seeds
"""


def command(
    path: Annotated[str, typer.Argument(metavar="PATH", help="Such as my-world.yaml.")],
    format: options.Format = options.TextOrJson.TEXT,
    kits: Annotated[
        bool, typer.Option("--kits", help="Start from four people and ready-made actions.")
    ] = False,
) -> None:
    """Write a small world to start from, and tests for it. Nothing is overwritten."""
    from agents.cli.schema import schema_text
    from agents.storytests.drafting import quoted
    from agents.storytests.reading import file_beside
    from agents.telling.command_lines import command_line, short_name

    world = _world_path(path)
    tests, schema_file = file_beside(world), world.with_name(SCHEMA)
    world_text, tests_text = (_KIT_WORLD, _KIT_TESTS) if kits else (_WORLD, _TESTS)
    files = {world: _HEADER + world_text, tests: tests_text.format(world=quoted(world.name))}
    for file in files:
        if os.path.lexists(file):
            raise misuse(f"{file} already exists", "Nothing was written. Choose another name.")
    if not os.path.lexists(schema_file):
        files[schema_file] = schema_text()
    _write_all(files)
    if format is options.TextOrJson.JSON:
        output.as_json({"files": [str(file) for file in files]})
        return
    purposes = {world: "the world", tests: "its tests", schema_file: "for your editor"}
    for file in files:
        output.line(f"Wrote {file} ({purposes[file]})")
    output.line("\nNext:")
    for verb in "play", "run", "test":
        output.line(f"  {command_line(verb, short_name(str(world)))}")
    if not kits:
        output.line("\nFor four people who already eat, sleep, quarrel and court:")
        output.line("  storyday new NAME --kits")


def _world_path(given: str) -> Path:
    path = Path(given)
    if not path.name or path.name == ".." or given.endswith(("/", os.sep)) or path.is_dir():
        raise misuse(f"`{given}` is a folder", f"Name the file too: {path / 'my-world.yaml'}")
    if path.suffix.lower() not in ENDINGS:
        if os.path.lexists(path):  # every command would open that in place of the new world
            raise misuse(f"{path} already exists", "Nothing was written. Choose another name.")
        path = path.with_name(f"{path.name}.yaml")
    if path.stem.lower().endswith(".test"):
        raise misuse(f"{path} would be the name of a test file", "Give the name of the world.")
    return path


def _write_all(files: dict[Path, str]) -> None:
    """All of them, or none."""
    folder = next(iter(files)).parent
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise misuse(f"cannot make the folder {folder}: {error.strerror}") from None
    try:
        for path, text in files.items():
            with writing(path) as file:
                file.write(text)
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise
