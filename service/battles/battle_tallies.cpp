#include "service/battles/battle_tallies.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "resolver/log/credit.hpp"
#include "resolver/log/stored/result_blob.hpp"

// A line is varints: its name's length with two flags, the name, the count, the damage and the healing.
namespace riposte {
namespace {

constexpr std::uint64_t kSkillFlag = 1;
constexpr std::uint64_t kEnemyFlag = 2;
constexpr unsigned kFlagBits = 2;

void put(std::string& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) out += static_cast<char>(number | 0x80U);
  out += static_cast<char>(number);
}

std::uint64_t take(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number;
  }
  throw DamagedBlob("its tallies are cut short");
}

/// Amounts are never negative, and most are whole, which the low bit tells.
void put_amount(std::string& out, Fixed amount) {
  const bool whole = amount.is_whole();
  put(out, static_cast<std::uint64_t>(whole ? amount.whole() : amount.micros) << 1U | (whole ? 0U : 1U));
}

Fixed take_amount(std::string_view& bytes) {
  const std::uint64_t coded = take(bytes);
  return {static_cast<std::int64_t>((coded >> 1U) * ((coded & 1U) != 0 ? 1 : Fixed::kScale))};
}

class Lines {
 public:
  explicit Lines(const Result& result)
      : log_(result.log), revision_{result.engine}, sides_(log_.unit_ids.size()), last_skills_(log_.unit_ids.size()) {
    for (const auto& [unit, tally] : result.units) {
      sides_[unit.unit] = unit.side;
      TallyLine& line = line_of(false, unit.side, unit.template_id);
      line.damage += tally.damage_dealt;
      line.healing += tally.healing_done;
    }
    for (const Event& event : log_.events) add(event);
  }

  std::vector<TallyLine> sorted() const {
    std::vector<TallyLine> lines;
    lines.reserve(lines_.size());
    for (const auto& [key, line] : lines_) {
      if (!line.is_skill || line.count > 0) lines.push_back(line);
    }
    std::ranges::sort(lines, {}, [](const TallyLine& line) { return std::tie(line.is_skill, line.side, line.name); });
    return lines;
  }

 private:
  void add(const Event& event) {
    if (event.type == EventType::kBattleStart) {
      for (const UnitView& unit : log_.views_of(event)) ++line_of(false, unit.side, unit.template_id).count;
    }
    if (event.source == UnitId::kNone || event.skill() == Symbol::kNone) return;
    const auto line = [&]() -> TallyLine& {
      auto& [skill, its_line] = last_skills_[event.source];
      if (std::exchange(skill, event.skill()) != event.skill()) its_line = &line_of(true, sides_[event.source], skill);
      return *its_line;
    };
    if (event.type == EventType::kCast) ++line().count;
    const Credit credit = credit_for(event, revision_, [&](UnitId unit) { return sides_[unit]; });
    if (credit.damage) line().damage += credit.damage;
    if (credit.healing) line().healing += credit.healing;
  }

  TallyLine& line_of(bool is_skill, Side side, Symbol name) {
    const auto [found, is_new] =
        lines_.try_emplace(std::uint64_t{index_of(name)} << 2U | index_of(side) << 1U | int{is_skill});
    if (is_new) {
      found->second = {.is_skill = is_skill, .side = side};
      if (name != Symbol::kNone) found->second.name = log_.names[name];
    }
    return found->second;
  }

  const Log& log_;
  Revision revision_;
  IdVector<UnitId, Side> sides_;
  /// By unit, since most of its events are of the same skill as its last.
  IdVector<UnitId, std::pair<Symbol, TallyLine*>> last_skills_;
  std::map<std::uint64_t, TallyLine> lines_;
};

}  // namespace

std::string pack_tallies(const Result& result) {
  std::string bytes;
  bytes.reserve(512);
  for (const TallyLine& line : Lines{result}.sorted()) {
    const std::uint64_t flags = (line.is_skill ? kSkillFlag : 0) | (line.side == Side::kEnemy ? kEnemyFlag : 0);
    put(bytes, line.name.size() << kFlagBits | flags);
    bytes += line.name;
    put(bytes, line.count);
    put_amount(bytes, line.damage);
    put_amount(bytes, line.healing);
  }
  return bytes;
}

std::vector<TallyLine> unpack_tallies(std::string_view bytes) {
  std::vector<TallyLine> lines;
  lines.reserve(bytes.size() / 8);
  while (!bytes.empty()) {
    const std::uint64_t head = take(bytes);
    TallyLine& line = lines.emplace_back();
    line.is_skill = (head & kSkillFlag) != 0;
    line.side = (head & kEnemyFlag) != 0 ? Side::kEnemy : Side::kParty;
    line.name = bytes.substr(0, head >> kFlagBits);
    bytes.remove_prefix(line.name.size());
    line.count = static_cast<std::int64_t>(take(bytes));
    line.damage = take_amount(bytes);
    line.healing = take_amount(bytes);
  }
  return lines;
}

}  // namespace riposte
