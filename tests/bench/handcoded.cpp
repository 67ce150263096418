// The reference match and nothing else, hard-coded, with no interpreter and no log: the yardstick for the engine.
// `handcoded BATTLES` prints the checksum that tests/reference/checksum.cpp gives for the same number.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

namespace {

struct Rng {  // xoshiro128**
  std::array<uint32_t, 4> s{};
  explicit Rng(uint32_t seed) {
    for (uint32_t i = 0; i < 4; i++) {
      uint32_t z = seed + (i + 1) * 0x9e3779b9u;
      z = (z ^ (z >> 16)) * 0x85ebca6bu;
      z = (z ^ (z >> 13)) * 0xc2b2ae35u;
      s[i] = z ^ (z >> 16);
    }
  }
  static uint32_t rotl(uint32_t x, int k) { return (x << k) | (x >> (32 - k)); }
  int below(uint32_t n) {
    const uint32_t r = rotl(s[1] * 5, 7) * 9, t = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= t;
    s[3] = rotl(s[3], 11);
    return int((uint64_t(r) * n) >> 32);
  }
};

enum Type {
  Normal,
  Fire,
  Water,
  Electric,
  Grass,
  Fighting,
  Poison,
  Ground,
  Flying,
  Rock,
  Ghost,
  Dragon,
  Dark,
  Steel,
  NoType
};
enum Stat { Atk, Def, SpA, SpD };
enum Status { Healthy, Burned, Poisoned, Paralysed };
enum Trait { Plain, Intimidate, RoughSkin, Helmet, Leftovers };
enum MoveId {
  Flamethrower,
  DoubleEdge,
  Crunch,
  WillOWisp,
  GigaDrain,
  SludgeBomb,
  Earthquake,
  CalmMind,
  Thunderbolt,
  ShadowBall,
  QuickAttack,
  HydroPump,
  CloseCombat,
  DrainPunch,
  StoneEdge,
  DualWingbeat,
  SwordsDance
};

struct Move {
  Type type;
  bool physical;
  int power, accuracy;
  bool contact;
};
constexpr auto kMoves = std::to_array<Move>({{Fire, false, 90, 100, false},
                                             {Normal, true, 120, 100, true},
                                             {Dark, true, 80, 100, true},
                                             {Fire, false, 0, 85, false},
                                             {Grass, false, 75, 100, false},
                                             {Poison, false, 90, 100, false},
                                             {Ground, true, 100, 100, false},
                                             {NoType, false, 0, 100, false},
                                             {Electric, false, 90, 100, false},
                                             {Ghost, false, 80, 100, false},
                                             {Normal, true, 40, 100, true},
                                             {Water, false, 110, 80, false},
                                             {Fighting, true, 120, 100, true},
                                             {Fighting, true, 75, 100, true},
                                             {Rock, true, 100, 80, false},
                                             {Flying, true, 40, 90, true},
                                             {NoType, false, 0, 100, false}});

// [move type][defender type]: +1 doubles, -1 halves, X is immune.
constexpr int X = -9;
constexpr std::array<std::array<int, 15>, 15> kChart{{
    // Nor Fir Wat Ele Gra Fig Poi Gro Fly Roc Gho Dra Dar Ste  -
    {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, X, 0, 0, -1, 0},       // Normal
    {0, -1, -1, 0, 1, 0, 0, 0, 0, 0, 0, -1, 0, 1, 0},     // Fire
    {0, 1, -1, 0, -1, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0},     // Water
    {0, 0, 1, -1, -1, 0, 0, X, 1, 0, 0, -1, 0, 0, 0},     // Electric
    {0, -1, 1, 0, -1, 0, -1, 1, -1, 0, 0, -1, 0, -1, 0},  // Grass
    {1, 0, 0, 0, 0, 0, -1, 0, -1, 0, X, 0, 1, 1, 0},      // Fighting
    {0, 0, 0, 0, 1, 0, -1, -1, 0, 0, -1, 0, 0, X, 0},     // Poison
    {0, 1, 0, 1, -1, 0, 1, 0, X, 0, 0, 0, 0, 1, 0},       // Ground
    {0, 0, 0, -1, 1, 1, 0, 0, 0, 0, 0, 0, 0, -1, 0},      // Flying
    {0, 1, 0, 0, 0, -1, 0, -1, 1, 0, 0, 0, 0, -1, 0},     // Rock
    {X, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0},       // Ghost
    {},                                                   // Dragon (unused)
    {0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, -1, 0, 0},      // Dark
}};

struct Unit {
  Type t1, t2;
  int hp;
  std::array<int, 4> stat;
  int speed;
  Trait trait;
  std::array<MoveId, 4> moves;
};
constexpr std::array<std::array<Unit, 6>, 2> kTeams{
    {{{{Fire, NoType, 176, {155, 111, 117, 111}, 126, Intimidate, {Flamethrower, DoubleEdge, QuickAttack, WillOWisp}},
       {Grass, Poison, 166, {101, 114, 144, 131}, 111, Leftovers, {GigaDrain, SludgeBomb, Earthquake, CalmMind}},
       {Electric, NoType, 151, {86, 91, 141, 126}, 177, Plain, {Thunderbolt, ShadowBall, QuickAttack, CalmMind}},
       {Water, NoType, 165, {102, 144, 116, 136}, 109, Helmet, {HydroPump, Crunch, Earthquake, DoubleEdge}},
       {Fighting, NoType, 176, {177, 111, 86, 116}, 86, Plain, {CloseCombat, DrainPunch, StoneEdge, QuickAttack}},
       {Dragon, Ground, 194, {161, 126, 99, 116}, 146, RoughSkin, {Earthquake, DualWingbeat, StoneEdge, SwordsDance}}}},
     {{{Ghost, Poison, 146, {86, 91, 161, 106}, 155, Plain, {ShadowBall, SludgeBomb, GigaDrain, WillOWisp}},
       {Steel, Flying, 151, {111, 188, 63, 101}, 101, Helmet, {DualWingbeat, Earthquake, QuickAttack, SwordsDance}},
       {Water, Flying, 181, {171, 110, 81, 131}, 112, Intimidate, {HydroPump, Crunch, Earthquake, DualWingbeat}},
       {Water, Dark, 156, {151, 71, 113, 71}, 138, RoughSkin, {Crunch, HydroPump, CloseCombat, DoubleEdge}},
       {Fire, NoType, 161, {113, 98, 171, 126}, 114, Plain, {Flamethrower, Thunderbolt, SludgeBomb, CalmMind}},
       {Normal, NoType, 246, {141, 96, 86, 155}, 61, Leftovers, {DoubleEdge, DrainPunch, Crunch, SwordsDance}}}}}};

struct Side {
  const Unit* unit;
  int index, hp;
  std::array<int, 4> stage;
  Status status;

  void enter(int team, int i) { *this = {&kTeams[team][i], i, kTeams[team][i].hp, {}, Healthy}; }
  bool is(Type t) const { return unit->t1 == t || unit->t2 == t; }
  bool wiped() const { return hp == 0 && index == 5; }
  int speed() const { return status == Paralysed ? unit->speed / 2 : unit->speed; }
  int lose(int n) {
    n = std::min(n, hp);
    hp -= n;
    return n;
  }
  void gain(int n) {
    if (hp) hp = std::min(unit->hp, hp + n);
  }
  void shift(Stat s, int by) { stage[s] = std::clamp(stage[s] + by, -6, 6); }
  void afflict(Status s) {
    const bool immune = s == Burned ? is(Fire) : s == Poisoned ? is(Poison) || is(Steel) : is(Electric);
    if (status == Healthy && !immune) status = s;
  }
};

int staged(int stat, int stage) { return stage >= 0 ? stat * (2 + stage) / 2 : stat * 2 / (2 - stage); }

void act(Side& me, Side& foe, MoveId id, Rng& rng) {
  if (me.status == Paralysed && rng.below(4) == 0) return;
  if (id == SwordsDance) return me.shift(Atk, 2);
  if (id == CalmMind) {
    me.shift(SpA, 1);
    me.shift(SpD, 1);
    return;
  }
  if (!foe.hp) return;
  const Move& m = kMoves[id];
  const int effect = kChart[m.type][foe.unit->t1] + kChart[m.type][foe.unit->t2];
  if (m.power && effect < -2) return;
  if (m.accuracy < 100 && rng.below(100) >= m.accuracy) return;
  if (id == WillOWisp) return foe.afflict(Burned);

  const Stat a = m.physical ? Atk : SpA, d = m.physical ? Def : SpD;
  for (int hits = id == DualWingbeat ? 2 : 1; hits && me.hp && foe.hp; hits--) {
    const bool crit = rng.below(id == StoneEdge ? 8 : 24) == 0;
    const int attack = staged(me.unit->stat[a], crit ? std::max(me.stage[a], 0) : me.stage[a]);
    const int defence = staged(foe.unit->stat[d], crit ? std::min(foe.stage[d], 0) : foe.stage[d]);
    int x = 22 * m.power * attack / defence / 50 + 2;
    if (crit) x = x * 3 / 2;
    x = x * (100 - rng.below(16)) / 100;
    if (me.is(m.type)) x = x * 3 / 2;
    x = effect >= 0 ? x << effect : x >> -effect;
    if (m.physical && me.status == Burned) x /= 2;
    const int dealt = foe.lose(std::max(x, 1));

    switch (id) {
      case GigaDrain:
      case DrainPunch: me.gain((dealt + 1) / 2); break;
      case CloseCombat:
        me.shift(Def, -1);
        me.shift(SpD, -1);
        break;
      case Flamethrower:
        if (rng.below(100) < 10) foe.afflict(Burned);
        break;
      case SludgeBomb:
        if (rng.below(100) < 30) foe.afflict(Poisoned);
        break;
      case Thunderbolt:
        if (rng.below(100) < 10) foe.afflict(Paralysed);
        break;
      case Crunch:
        if (rng.below(100) < 20) foe.shift(Def, -1);
        break;
      case ShadowBall:
        if (rng.below(100) < 20) foe.shift(SpD, -1);
        break;
      default: break;
    }
    if (m.contact && foe.unit->trait == RoughSkin) me.lose(me.unit->hp / 8);
    if (m.contact && foe.unit->trait == Helmet) me.lose(me.unit->hp / 6);
    if (id == DoubleEdge) me.lose(std::max(1, (dealt * 33 + 50) / 100));
  }
}

/// Plays one battle and returns the winning side.
int play(std::array<Side, 2>& side, int& turns, Rng& rng) {
  std::array fresh{true, true};
  side[0].enter(0, 0);
  side[1].enter(1, 0);
  for (turns = 1;; turns++) {
    for (int s : {0, 1})
      if (fresh[s] && side[s].unit->trait == Intimidate) side[1 - s].shift(Atk, -1);

    std::array<MoveId, 2> pick{};
    for (int s : {0, 1}) pick[s] = side[s].unit->moves[rng.below(4)];
    const bool quick0 = pick[0] == QuickAttack, quick1 = pick[1] == QuickAttack;
    int first = quick0 != quick1 ? quick1 : side[1].speed() > side[0].speed();
    for (int s : {first, 1 - first}) {
      if (!side[s].hp) continue;
      act(side[s], side[1 - s], pick[s], rng);
      if (side[1 - s].wiped()) return s;
      if (side[s].wiped()) return 1 - s;
    }

    for (Side& s : side)
      if (s.unit->trait == Leftovers) s.gain(s.unit->hp / 16);
    first = side[1].speed() > side[0].speed();
    for (Status kind : {Poisoned, Burned})
      for (int s : {first, 1 - first}) {
        if (side[s].status != kind) continue;
        side[s].lose(kind == Poisoned ? side[s].unit->hp / 8 : side[s].unit->hp / 16);
        if (side[s].wiped()) return 1 - s;
      }

    for (int s : {0, 1}) {
      fresh[s] = !side[s].hp;
      if (fresh[s]) side[s].enter(s, side[s].index + 1);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: handcoded BATTLES\n", stderr);
    return 2;
  }
  std::array<Side, 2> side{};
  Rng rng{1};
  uint32_t checksum = 0;
  for (long left = std::stol(argv[1]); left > 0; --left) {
    int turns = 0;
    const int winner = play(side, turns, rng);
    const auto fallen = [&](int s) { return side[s].index + (side[s].hp == 0 ? 1 : 0); };
    for (const int figure : {winner, turns, fallen(0), side[0].hp, fallen(1), side[1].hp})
      checksum = checksum * 1000003U + static_cast<uint32_t>(figure);
  }
  std::printf("%u\n", checksum);
}
