"""A creature with a mind of her own, in a game that owns the map and the clock.

    pip install pygame-ce
    python examples/meadow.py

Walk with the arrow keys. Near Pip, 1, 2 and 3 give her what you carry.
"""

import gc
from pathlib import Path

import pygame
from pygame import Vector2

from agents import Simulation, load

WORLD = load(Path(__file__).with_name("meadow.yaml"))
PLACES = {name: Vector2(each.data["x"], each.data["y"]) for name, each in WORLD.places.items()}
GIFTS = {pygame.K_1: "apple", pygame.K_2: "cake", pygame.K_3: "stick"}
PACE = 60  # seconds of story to one of ours
SPEED = 70  # pixels a second


def nearest_place(position):
    return min(PLACES, key=lambda name: position.distance_to(PLACES[name]))


class Meadow:
    def __init__(self):
        self.sim = Simulation(WORLD, roaming="You", journeys="host", keep="1 h")
        self.sim.on(self.hear)
        self.pip, self.you = PLACES["burrow"].copy(), PLACES["burrow"] + Vector2(40, 0)
        self.wolf = PLACES["brambles"].copy()
        self.journey = None  # Pip's last `travel` event, until she arrives
        self.news = "Pip wakes."

    def hear(self, event):
        if event.event == "start" and event.text:
            self.news = event.text
        if event.who == "Pip" and event.event in ("travel", "start", "interrupted"):
            self.journey = event if event.event == "travel" else None
        if event.event == "finish" and event.data.get("blow"):
            self.wolf.move_towards_ip(self.pip, -150)

    def give(self, gift):
        result = self.sim.attempt("You", "give", {"gift": gift})
        if not result.ok:
            self.news = f"You cannot: {result.blockers[0].message}"

    def update(self, seconds, heading):
        """Moves everyone, tells the story where they are, and lets it catch up."""
        self.you += heading * SPEED * 2 * seconds
        is_hunting = nearest_place(self.pip) == "brambles"
        self.wolf.move_towards_ip(self.pip if is_hunting else PLACES["brambles"], SPEED * seconds)
        if self.journey:
            goal = PLACES[self.journey.place]
            self.pip.move_towards_ip(goal, SPEED * self.journey.data.get("speed", 1) * seconds)
            if self.pip == goal:
                self.sim.arrive("Pip")
                self.journey = None
        self.sim.set(
            {
                "wolf distance": self.pip.distance_to(self.wolf),
                "Pip.spot": nearest_place(self.pip),
                "You.spot": nearest_place(self.you),
            }
        )
        self.sim.run(seconds=seconds * PACE)

    def draw(self, screen, font):
        def write(text, at, colour="white"):
            screen.blit(font.render(text, True, colour), at)

        state = self.sim.state
        screen.fill("darkolivegreen")
        for name, at in PLACES.items():
            dread = state.value(f"Pip.dread({name})")
            pygame.draw.circle(screen, pygame.Color("olivedrab").lerp("firebrick", dread), at, 45)
            write(name, at + Vector2(-30, 48))
        figures = ("Pip", self.pip, "gold"), ("wolf", self.wolf, "gray"), ("you", self.you, "cyan")
        for name, at, colour in figures:
            pygame.draw.circle(screen, colour, at, 9)
            write(name, at + Vector2(-12, -26), colour)

        pygame.draw.rect(screen, "gray15", (520, 0, 280, 500))
        write(f"health {state.value('Pip.health'):.0%}", (530, 10))
        for row, option in enumerate(self.sim.options("Pip")[:12]):
            top = 40 + 28 * row
            pygame.draw.rect(screen, "steelblue", (530, top, max(0, option.score or 0) * 160, 22))
            write(option.label, (534, top + 4), "white" if option.possible else "gray45")
        for row, gift in enumerate(GIFTS.values()):
            if state.value(f"{gift}.holder is You"):
                write(f"{row + 1}  give the {gift}", (530, 410 + 24 * row), "cyan")
        write(self.news, (10, 475))


def main():
    pygame.init()
    screen, clock = pygame.display.set_mode((800, 500)), pygame.time.Clock()
    font, meadow = pygame.font.Font(None, 22), Meadow()
    gc.freeze()  # so that Python's collector never stops a frame to go through the world
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key in GIFTS:
                meadow.give(GIFTS[event.key])
        keys = pygame.key.get_pressed()
        across = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        down = keys[pygame.K_DOWN] - keys[pygame.K_UP]
        meadow.update(min(clock.tick(60), 100) / 1000, Vector2(across, down))
        meadow.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
