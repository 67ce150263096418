/** A small ruleset with dice in it. Each `power` gives different rules. */
export const rules = (power = 10) => ({
  format: 1,
  skills: { slash: { actions: [{ action: "damage", amount: `${power} + random(0, 5)` }] } },
  templates: { fighter: { attributes: { max_hp: 100, speed: 10 }, skills: ["slash"] } },
});

/** A request for those rules, which it has inline unless `changes` says otherwise. */
export const duel = (changes = {}) => ({
  ruleset: rules(),
  party: { id: "player-17", units: [{ id: "knight", template: "fighter" }] },
  enemy: { units: [{ id: "wolf", template: "fighter" }] },
  ...changes,
});
