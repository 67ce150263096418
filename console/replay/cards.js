// The piles of a battle, followed from its events.
/** @import {Amounts, BattleEvent} from "../lib/events.js" */

/** @typedef {{card: number, skill: string, rank: number, fields: Amounts, holder: string, pile?: string, seq: number}} Card `seq` last moved or changed it. */
/** @typedef {{all: Map<number, Card>, piles: Map<string, Map<string, Card[]>>}} Cards The piles are by unit and name, each from its top. */

/** @returns {Cards} */
export const noCards = () => ({ all: new Map(), piles: new Map() });

/**
 * @param {Cards} cards
 * @param {string} holder
 * @param {string} name
 */
function pileOf({ piles }, holder, name) {
  const own = piles.get(holder) ?? new Map();
  piles.set(holder, own.set(name, own.get(name) ?? []));
  return /** @type {Card[]} */ (own.get(name));
}

/**
 * @param {Cards} cards
 * @param {number} number
 * @param {{holder: string, pile?: string, position?: number, seq: number}} place
 */
function move(cards, number, { holder, pile, position = Infinity, seq }) {
  const card = /** @type {Card} */ (cards.all.get(number));
  if (card.pile !== undefined) {
    const old = pileOf(cards, card.holder, card.pile);
    old.splice(old.indexOf(card), 1);
  }
  Object.assign(card, { holder, pile, seq });
  if (pile !== undefined) pileOf(cards, holder, pile).splice(position - 1, 0, card);
}

/**
 * @param {Cards} cards
 * @param {BattleEvent} event
 */
export function followCards(cards, event) {
  const { type, card = 0, skill = "", rank = 1, target: holder, into, position, seq } = event;
  for (const unit of event.units ?? []) {
    for (const shown of unit.cards ?? []) {
      if (cards.all.has(shown.card)) continue;
      cards.all.set(shown.card, { card: shown.card, skill: shown.skill, rank: shown.rank ?? 1, fields: { ...shown.fields }, holder: unit.id, seq });
      move(cards, shown.card, { holder: unit.id, pile: shown.pile, seq });
    }
  }
  if (type === "card_created") cards.all.set(card, { card, skill, rank, fields: {}, holder, seq });
  if (type === "card_created" || type === "card_moved") move(cards, card, { holder, pile: into, position, seq });
  if (type === "shuffle") for (const each of event.cards) move(cards, each, { holder, pile: event.pile, seq });
  if (type === "card_changed") {
    const changed = Object.assign(/** @type {Card} */ (cards.all.get(card)), { rank, seq });
    if (event.field !== undefined) changed.fields[event.field] = event.value ?? 0;
  }
}
