// Battles whose odds can be worked out by hand.

/** Each `poke` kills with the chance `odds`. Each `poke` of the enemy's kills with the chance 1/2. */
export const coinRules = (odds = 0.3) => ({
  format: 1,
  attributes: { odds: { default: odds } },
  skills: { poke: { accuracy: "self.odds", actions: [{ action: "damage", amount: 1 }] } },
  templates: {
    hero: { attributes: { max_hp: 1, speed: 2 }, skills: ["poke"] },
    rat: { attributes: { max_hp: 1, speed: 1, odds: 0.5 }, skills: ["poke"] },
  },
});

/** The hero pokes first, so it wins with p + (1 - p) / 2 * (its chance again). */
export const coinOdds = (p) => p / (1 - (1 - p) / 2);

export const coinBattle = (changes = {}) => ({
  ruleset: coinRules(),
  seed: 1,
  party: { units: [{ id: "hero", template: "hero" }] },
  enemy: { units: [{ id: "rat", template: "rat" }] },
  ...changes,
});
