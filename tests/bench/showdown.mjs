// Pokémon Showdown at its fastest: with no text log, no request objects and no parsing of choices.
import { Battle } from "@pkmn/sim";
import { showdownChecksum } from "../reference/showdown.mjs";

const [WAIT, MOVE, SWITCH] = [{ wait: true }, { active: [{}] }, { forceSwitch: [true] }];

class LeanBattle extends Battle {
  add() {}
  addMove() {}
  addSplit() {}
  attrLastMove() {}
  retargetLastMove() {}
  hint() {}
  sendUpdates() {}

  getRequests(kind) {
    return this.sides.map((side) => (kind === "move" ? MOVE : side.active[0].switchFlag ? SWITCH : WAIT));
  }

  take(choices) {
    this.sides.forEach((side, i) => {
      const [pokemon] = side.active;
      const { move, reserve } = choices[i] ?? {};
      if (reserve !== undefined) side.chooseSwitch(`${reserve + 1}`);
      if (move === undefined) return;
      side.choice.actions.push({ choice: "move", pokemon, targetLoc: 0, moveid: pokemon.moveSlots[move].id, moveSlot: move });
    });
    this.commitChoices();
  }
}

/** Plays in this process, so the first call warms the JIT for the later ones. */
export function playShowdown(request, battles) {
  const before = process.cpuUsage();
  const checksum = showdownChecksum(request, battles, LeanBattle);
  const { user, system } = process.cpuUsage(before);
  return { checksum, perCpuSecond: (battles * 1e6) / (user + system) };
}
