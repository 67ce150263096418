#include "service/cli/play_words.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>
#include <utility>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/cli/play_table.hpp"

namespace riposte::play {
namespace {

/// Where a whole side is asked, a choice by name starts with its unit. Takes that off the words.
std::string_view take_unit(Words& words, const Json& question) {
  const auto is_named = [&](const Json& option) {
    return option.find("unit") != nullptr && option.at("unit").text() == words.front();
  };
  if (words.size() < 2 || std::ranges::none_of(question.at("options").children(), is_named))
    return question.at("unit").text();
  return std::exchange(words, words.subspan(1)).front();
}

const Json& find_option(std::string_view unit, const std::string& word, const Json& question) {
  const std::span<const Json> options = question.at("options").children();
  std::vector<std::string> labels;
  labels.reserve(options.size());
  for (const Json& option : options) {
    if (unit_of(question, option).text() != unit) continue;
    if (labels.emplace_back(option_label(question, option)) == word) return option;
  }
  const auto number = parse_integer(word);
  if (!number)
    throw InvalidInput("", unknown_name("choice", word, std::vector<std::string_view>{labels.begin(), labels.end()}));
  if (*number < 1 || *number > std::ssize(options))
    throw InvalidInput("", fmt::format("the choices are numbered from 1 to {}", options.size()));
  return options[*number - 1];
}

std::optional<Json> cell_of(const std::string& word) {
  Json cell = Json::array();
  for (const std::string_view part : split(word, ',')) {
    const auto number = parse_integer(part);
    if (!number) return std::nullopt;
    cell.push_back(Json::number(*number));
  }
  return cell.children().size() == 2 ? std::optional{cell} : std::nullopt;
}

/// Targets are listed with commas, so they may be typed with them.
std::string target_of(const std::string& word, const Json& option) {
  const bool is_exact = std::ranges::count(option.at("targets").children(), word, &Json::text) > 0;
  return !is_exact && word.ends_with(',') ? word.substr(0, word.size() - 1) : word;
}

/// The option's input that a word gives as `NAME=VALUE`, if any.
const Json* offer_named(std::string_view word, const Json& option) {
  const Json* offers = option.find("inputs");
  for (const Json& offer : offers != nullptr ? offers->children() : std::span<const Json>{}) {
    if (word.starts_with(offer.at("name").text() + "=")) return &offer;
  }
  return nullptr;
}

/// What is no number stays text, for the engine to refuse.
Json input_of(const std::string& text, const Json& offer) {
  const std::string& kind = offer.at("kind").text();
  const auto one = [&](std::string_view part) {
    const auto number = kind == "units" || kind == "mode" ? std::nullopt : parse_integer(part);
    return number ? Json::number(*number) : Json::string(part);
  };
  if (kind == "number" || kind == "mode") return one(text);
  Json list = Json::array();
  for (const std::string_view part : split(text, ',')) {
    if (!part.empty()) list.push_back(one(part));
  }
  return list;
}

std::int64_t number_of(const std::string& word) {
  if (const auto number = parse_integer(word)) return *number;
  throw InvalidInput("", quote(word) + " is not a whole number");
}

}  // namespace

std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream{line};
  while (!(stream >> std::ws).eof()) {
    if (!(stream >> std::quoted(words.emplace_back()))) throw InvalidInput("", "a quote is not closed");
  }
  return words;
}

Command read_json_command(const Json& json) {
  Faults faults;
  Command command = read_command(Input{json, faults});
  faults.throw_if_any();
  return command;
}

Command read_choice(Words words, const Json& question) {
  const std::string_view unit = take_unit(words, question);
  const Json& option = find_option(unit, words.front(), question);
  Json command = Json::object();
  command.set("turn", question.at("turn"));
  command.set("unit", unit_of(question, option));
  command.set("skill", option.at("skill"));
  // By name, the first card of that skill that is usable is played.
  if (const Json* card = option.find("card"); card != nullptr && option.at("skill").text() != words.front())
    command.set("card", *card);
  Json targets = Json::array();
  Json inputs = Json::object();
  for (const std::string& word : words.subspan(1)) {
    if (const Json* offer = offer_named(word, option)) {
      inputs.set(offer->at("name").text(), input_of(word.substr(word.find('=') + 1), *offer));
    } else if (const auto cell = option.find("cells") != nullptr ? cell_of(word) : std::nullopt) {
      command.set("cell", *cell);
    } else {
      targets.push_back(Json::string(target_of(word, option)));
    }
  }
  command.set("targets", std::move(targets));
  if (!inputs.children().empty()) command.set("inputs", std::move(inputs));
  return read_json_command(command);
}

Game::Adjustment read_adjustment(Game::Adjustment::Kind kind, Words words) {
  using enum Game::Adjustment::Kind;
  if (kind == kHp || kind == kLevel) return {.kind = kind, .unit = words[0], .number = number_of(words[1])};
  return {.kind = kind, .unit = words[0], .buff = words[1], .number = words.size() > 2 ? number_of(words[2]) : 1};
}

}  // namespace riposte::play
