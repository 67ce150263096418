"""Plays a battle through libriposte, always at the weakest target, and prints the claim to send to the service."""

import argparse
import sys
from pathlib import Path
from typing import Any

from riposte import Battle, Library, RiposteError


def choose(battle: Battle, question: dict[str, Any]) -> dict[str, Any]:
    option = next(option for option in question["options"] if option["usable"])
    command = {"turn": question["turn"], "unit": question["unit"], "skill": option["skill"]}
    if option.get("cells"):
        return command | {"cell": option["cells"][0]}
    hp = {unit["id"]: unit["hp"] for unit in battle.result()["units"]}
    return command | {"targets": sorted(option["targets"], key=hp.__getitem__)[: option["count"]]}


def play(library: Library, ruleset: Path, request: Path) -> None:
    rules = library.load_rules(ruleset.read_text(encoding="utf-8"))
    battle = rules.start(request.read_text(encoding="utf-8"))
    while questions := battle.options():
        battle.command(choose(battle, questions[0]))

    # A game would write the save to a file, and restore it when it is opened again.
    battle = rules.restore(battle.save())
    result = battle.result()
    print(f"{result['outcome']} in {result['rounds']} rounds, {len(battle.events())} events", file=sys.stderr)
    print(battle.claim())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", type=Path)
    parser.add_argument("battle", type=Path)
    parser.add_argument("--library", default="libriposte.so.0", help="its path, if the system does not find it")
    arguments = parser.parse_args()
    try:
        play(Library(arguments.library), arguments.rules, arguments.battle)
    except (OSError, UnicodeError, RiposteError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
