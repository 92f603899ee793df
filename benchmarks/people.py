"""What memories cost: a year of six people, with and without; and the size of its save."""

import time
from collections import Counter, defaultdict

from agents import Simulation, loads

WORLD = """
include: [daily life, company]
places: {cottage: {tags: home}, inn: {tags: [food, social]}}
paths: {cottage: {inn: 10 min}}
characters: [Ann, Ben, Cy, Di, Ed, Flo]
"""
#: The kit reads both of these feelings in nearly every choice.
MEMORIES = """
memories:
  closeness:
    text: $they and $other talked for an hour
    feelings: {fondness: 0.01}
    lasts: 2 days
    fades: 20 days
  harsh words:
    text: $other said one thing too many
    feelings: {grudge: 0.02 * temper, fondness: -0.01}
    fades: 30 days
actions:
  quarrel:
    goal:
      effects: [as before, friend remembers harsh words]
  ACTION:
    goal:
      effects: [as before, remember closeness (friend), friend remembers closeness]
"""
CASES = {
    "No memories": WORLD,
    "Quarrels and reconciliations": WORLD + MEMORIES.replace("ACTION", "make up"),
    "Quarrels and every talk": WORLD + MEMORIES.replace("ACTION", "talk"),
}
QUARTERS = 91, 182, 273, 364


def main():
    """The stories take turns a day at a time, so that the machine's moods fall on all alike."""
    stories = {name: Simulation(loads(text)) for name, text in CASES.items()}
    seconds, sizes = Counter(), defaultdict(list)
    for day in range(1, 366):
        for name, story in stories.items():
            began = time.process_time()
            story.run(days=1)
            seconds[name] += time.process_time() - began
            if day in QUARTERS:
                sizes[name].append(f"{len(story.save()) / 1000:.0f}")
    for name, story in stories.items():
        gained = sum(event.event == "memory" for event in story.events)
        ratio = seconds[name] / seconds["No memories"]
        print(f"{name}: {gained:,} gained, {seconds[name]:.1f} s, {ratio:.2f}×; ", end="")
        print(f"saves of {', '.join(sizes[name])} kB")


if __name__ == "__main__":
    main()
