"""A small text game: you are Wren, and the neighbours have lives of their own.

Run `python examples/allotment.py`. Type a number, or: why, save, load, quit.
"""

from pathlib import Path

from agents import Simulation, StorydayError, load

WORLD = load(Path(__file__).with_name("allotment.yaml"))
SAVE = Path("allotment.save.json")
PLAYER, GOAL = "Wren", 30


def tell(event):
    if event.is_written:
        print(f"{event.time}  {event.text}")


def take_turn(sim):
    """Returns the simulation to go on with, or None to stop."""
    ask, stats = sim.question, sim.state.stats(PLAYER)
    print(f"\nYou have {stats['beans']:g} beans and {stats['coins']:g} coins.\n{ask}")
    match input("yes or no? " if ask.kind == "invitation" else "> ").strip().lower():
        case "quit":
            return None
        case "why":
            print(sim.why(PLAYER))
        case "save":
            SAVE.write_text(sim.save(), encoding="utf-8")
            print("Saved.")
        case "load":
            sim = Simulation.restore(WORLD, SAVE.read_text(encoding="utf-8"))
            sim.on(tell)
        case "":
            sim.answer(None)  # Wren decides for herself
        case "yes" | "no" as word:
            sim.answer(word == "yes")
        case word:
            sim.answer(int(word) if word.isdecimal() else word)
    return sim


def main():
    sim = Simulation(WORLD, players=[PLAYER], keep="2 days")
    sim.on(tell)
    print(f"Earn {GOAL} coins. Type a number, or: why, save, load, quit.")
    while sim:
        sim.run(days=1)
        if sim.state.stats(PLAYER)["coins"] >= GOAL:
            print(f"It is {sim.state.time}, and you are rich.")
            return
        try:
            sim = take_turn(sim) if sim.question else sim
        except (StorydayError, OSError) as error:
            print(error)
        except EOFError:
            return


if __name__ == "__main__":
    main()
