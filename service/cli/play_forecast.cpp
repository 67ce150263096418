#include "service/cli/play_forecast.hpp"

#include <fmt/format.h>

#include "resolver/analysis/forecast.hpp"
#include "resolver/core/text.hpp"

namespace riposte::play {
namespace {

std::string odds_text(const Json& unit) {
  const Json& change = unit.at("hp_change");
  const auto percent = [&](std::string_view key) {
    return fmt::format("{:.4g}%", 100 * std::stod(unit.at(key).text()));
  };
  std::string text = fmt::format("hit {}, dies {}, HP {}", percent("hit"), percent("dies"), change.at("min").text());
  if (change.at("min").text() == change.at("max").text()) return text;
  return fmt::format("{} to {} (mean {:.1f})", text, change.at("max").text(), std::stod(change.at("mean").text()));
}

}  // namespace

std::string forecast_text(Game& game, const Command& command) {
  JsonWriter out;
  if (const auto refusal = write_forecast(out, game, command)) throw InvalidInput("", refusal->fault.detail);
  const Json forecast = Json::parse(out.take());
  std::string text;
  for (const Json& unit : forecast.at("units").children())
    text += fmt::format("  {}  {}\n", printable(unit.at("id").text()), odds_text(unit));
  if (text.empty()) text = "  It touches nobody.\n";
  const Json* samples = forecast.find("samples");
  return samples != nullptr ? fmt::format("{}  These are from {} samples.\n", text, samples->text()) : text;
}

}  // namespace riposte::play
