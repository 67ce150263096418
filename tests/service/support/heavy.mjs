// Legal requests that are as costly as the engine lets them be.
export const heavyRules = {
  format: 1,
  battle: { max_rounds: 40 },
  skills: { storm: { target: "all", actions: [{ action: "damage", amount: "random(1, 3)" }] } },
  templates: { mage: { attributes: { max_hp: 1e6, speed: 10 }, skills: ["storm"] } },
};

/** Its log grows with the square of `size`, the units on a side. */
export function heavyBattle(size, changes = {}) {
  const side = (name) => ({ units: Array.from({ length: size }, (_, n) => ({ id: `${name}${n}`, template: "mage" })) });
  return { ruleset: heavyRules, seed: 1, party: side("p"), enemy: side("e"), ...changes };
}
