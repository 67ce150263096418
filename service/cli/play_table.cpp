#include "service/cli/play_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/api/searching.hpp"
#include "resolver/core/text.hpp"
#include "resolver/log/text_log.hpp"

namespace riposte::play {
namespace {

std::string listed(const auto& items, std::string_view separator, const auto& spell) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(spell(item));
  return text;
}

std::string padded(const std::string& text, std::size_t width) {
  return text + std::string(width - std::min(width, character_count(text)), ' ');
}

std::string_view occasion_of(const Json& question) {
  const std::string& kind = question.at("kind").text();
  if (kind == "declare") return "declares";
  if (kind == "cut_in") return "may cut in";
  if (kind == "input") return "chooses";
  if (kind == "replace") return "must be replaced";
  return kind == "move" ? "may move" : "acts";
}

std::string cells_text(const Json& cells) {
  return listed(cells.children(), " ", [](const Json& cell) {
    return listed(cell.children(), ",", [](const Json& number) { return number.text(); });
  });
}

/// As it is typed: `NAME=` and then what it may be.
std::string offer_text(const Json& offer) {
  const std::string name = printable(offer.at("name").text()) + "=";
  const auto choices = [&](std::string_view key) {
    return listed(offer.at(key).children(), "|", [](const Json& one) {
      return one.is_object() ? fmt::format("{} ({})", one.at("card").text(), printable(one.at("skill").text()))
                             : printable(one.text());
    });
  };
  const std::string& kind = offer.at("kind").text();
  if (kind == "mode") return name + choices("modes");
  if (kind == "cell") return name + cells_text(offer.at("cells"));
  const std::string& min = offer.at("min").text();
  const std::string range = min == offer.at("max").text() ? min : min + ".." + offer.at("max").text();
  return name + (kind == "number" ? range : (range == "1" ? "" : range + " of ") + choices(kind));
}

std::string option_text(const Json& option) {
  std::vector<std::string> parts;
  if (option.at("usable").text() == "false") parts.push_back("can't: " + printable(option.at("reason").text()));
  if (const Json& targets = option.at("targets"); !targets.children().empty()) {
    const std::string& count = option.at("count").text();
    parts.push_back((count == "1" || count == "0" ? "" : "up to " + count + " of ") +
                    listed(targets.children(), ", ", [](const Json& target) { return printable(target.text()); }));
  }
  if (const Json* cells = option.find("cells");
      cells != nullptr && option.find("unit") != nullptr && option.at("skill").is_null()) {
    parts.push_back("see /grid " + printable(option.at("unit").text()));
  } else if (cells != nullptr && !cells->children().empty()) {
    parts.push_back(cells_text(*cells));
  }
  if (const Json* offers = option.find("inputs")) parts.push_back(listed(offers->children(), " ", offer_text));
  if (const Json* cost = option.find("cost"); cost != nullptr && !cost->children().empty()) {
    parts.push_back(
        "(" +
        listed(cost->children(), ", ", [](const Json& part) { return part.text() + " " + printable(part.key()); }) +
        ")");
  }
  for (const std::string_view key : {"cooldown", "charges"}) {
    if (const Json* number = option.find(key)) parts.push_back(fmt::format("({}: {})", key, number->text()));
  }
  return listed(parts, " ", [](const std::string& part) { return part; });
}

std::string unit_text(const Log& log, const UnitCondition& unit) {
  if (!unit.hp) return "dead";
  std::string text = fmt::format("{}/{} HP", unit.hp.text(), unit.max_hp.text());
  for (const ResourceView& resource : unit.resources)
    text += fmt::format(", {} {}", resource.value.text(), printable(log.names[resource.name]));
  if (unit.place == Place::kBench) text += ", on the bench";
  for (auto card = unit.cards.begin(); card != unit.cards.end();) {
    const auto next =
        std::find_if(card, unit.cards.end(), [&](const CardView& other) { return other.pile != card->pile; });
    text += fmt::format(", {} in {}", next - card, printable(log.names[card->pile]));
    card = next;
  }
  std::vector<BuffView> buffs = unit.buffs;
  std::erase_if(buffs, [](const BuffView& buff) { return buff.passive; });
  const std::string names = listed(buffs, ", ", [&](const BuffView& buff) {
    return printable(log.names[buff.buff]) + (buff.stacks > 1 ? fmt::format(" x{}", buff.stacks) : "");
  });
  return names.empty() ? text : fmt::format("{}  [{}]", text, names);
}

}  // namespace

PlayTable::PlayTable(Request request, std::uint64_t seed)
    : request_(std::move(request)),
      seed_(seed),
      game_(play_commands(request_, seed, request_.commands.value_or(std::vector<Command>{}))),
      steps_(game_.commands().begin(), game_.commands().end()) {
  let_search_reply();
}

void PlayTable::let_search_reply() {
  const auto given = std::ssize(game_.commands());
  search_on(game_);
  steps_.insert(steps_.end(), game_.commands().begin() + given, game_.commands().end());
}

void PlayTable::apply(const Step& step, Game::Source source) {
  if (const auto* adjustment = std::get_if<Game::Adjustment>(&step)) return game_.adjust(*adjustment);
  if (const auto refusal = game_.play(std::get<Command>(step), source)) throw InvalidInput("", refusal->fault.detail);
}

void PlayTable::take(const Step& step) {
  apply(step, Game::Source::kPlayer);
  steps_.push_back(std::holds_alternative<Command>(step) ? Step{game_.commands().back()} : step);
  let_search_reply();
}

void PlayTable::undo() {
  const auto last_own = std::find_if(steps_.rbegin(), steps_.rend(), [&](const Step& step) {
    const auto* command = std::get_if<Command>(&step);
    const std::optional<Side> side = command != nullptr ? game_.side_of(command->unit) : std::nullopt;
    return !side || request_.control[index_of(*side)] != Control::kSearch;
  });
  if (last_own == steps_.rend()) throw InvalidInput("", "there is nothing to undo");
  steps_.erase(last_own.base() - 1, steps_.end());
  game_ = Game{request_, seed_};
  for (const Step& step : steps_) apply(step, Game::Source::kRecord);
  told_ = game_.event_count();
}

Json PlayTable::question() {
  JsonWriter out;
  game_.write_waiting(out);
  const Json waiting = Json::parse(out.take());
  return waiting.children().front();
}

std::string PlayTable::news() {
  std::string text;
  const auto first = static_cast<Seq>(std::exchange(told_, game_.event_count()));
  game_.inspect([&](const Result& result) { text = log_text(result.log, first); });
  return text;
}

std::string option_label(const Json& question, const Json& option) {
  if (!option.at("skill").is_null()) return option.at("skill").text();
  if (question.at("kind").text() == "replace") return "replace";
  if (question.at("kind").text() == "input") return "choose";
  return option.find("cells") != nullptr ? "move" : "pass";
}

const Json& unit_of(const Json& question, const Json& option) {
  return (option.find("unit") != nullptr ? option : question).at("unit");
}

std::string question_text(const Json& question) {
  const std::span<const Json> options = question.at("options").children();
  const bool is_of_side = options.front().find("unit") != nullptr;
  const auto label_of = [&](const Json& option) {
    return printable((is_of_side ? option.at("unit").text() + " " : "") + option_label(question, option));
  };
  std::string text = fmt::format(
      "Turn {}: {} {}\n", question.at("turn").text(),
      is_of_side ? "the " + question.at("side").text() : printable(question.at("unit").text()), occasion_of(question));
  if (const Json* next = question.find("next"))
    text += next->is_null() ? "The round is about to end.\n" : printable(next->text()) + " acts next.\n";
  std::size_t width = 0;
  for (const Json& option : options) width = std::max(width, character_count(label_of(option)));
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string label = label_of(options[i]);
    const std::string more = option_text(options[i]);
    text += fmt::format("{:>3}  {}\n", i + 1, more.empty() ? label : padded(label, width + 2) + more);
  }
  return text;
}

std::string results_text(const Result& result) {
  const Json spoils = result.spoils.empty() ? Json{} : Json::parse(result.spoils);
  const Json* results = spoils.find("results");
  if (results == nullptr) return "";
  return listed(results->children(), "",
                [](const Json& each) { return fmt::format("{}: {}\n", printable(each.key()), each.text()); });
}

std::string units_text(Game& game) {
  std::string text;
  game.inspect([&](const Result& result) {
    std::size_t width = 0;
    for (const std::string& id : result.log.unit_ids) width = std::max(width, character_count(id));
    for (const Side side : {Side::kParty, Side::kEnemy}) {
      for (const UnitResult& unit : result.units) {
        if (unit.state.side != side || unit.state.place == Place::kGone) continue;
        const std::string id = padded(printable(result.log.unit_ids[unit.state.unit]), width);
        text += fmt::format("{}  {}  {}\n", name_of(side), id, unit_text(result.log, unit.state));
      }
    }
  });
  return text;
}

}  // namespace riposte::play
