#include "resolver/analysis/studies/dials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "resolver/analysis/studies/study.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/writer.hpp"

namespace riposte::study {
namespace {

constexpr std::string_view kBlank = "{}";
/// It keeps every millionth of a range exact in a double.
constexpr Fixed kFarthestEnd = Fixed::from_whole(1'000'000'000);

Fixed read_end(const std::optional<Input>& end) {
  const Fixed number = end ? end->number().value_or(kZero) : kZero;
  if (abs(number) > kFarthestEnd) end->fail(fmt::format("must be within ±{}", kFarthestEnd.whole()));
  return number;
}

}  // namespace

Fixed power_of_ten_within(Fixed size) {
  std::int64_t micros = 1;
  while (micros <= size.micros / 10) micros *= 10;
  return {micros};
}

Json Dials::Dial::value(Fixed number) const {
  if (formula.empty()) return Json::parse(number.text());
  return Json::string(std::string{formula}.replace(formula.find(kBlank), kBlank.size(), number.text()));
}

void Dials::add(const Input& input) {
  const std::size_t earlier_faults = input.faults().count();
  InputObject fields{input};
  const std::optional<Input> pointer = fields.required("pointer");
  Dial dial{.low = read_end(fields.required("low")), .high = read_end(fields.required("high"))};
  if (input.faults().count() == earlier_faults && dial.low == dial.high) input.fail("the two ends must differ");
  if (const auto step = fields.optional("step")) {
    dial.step = dial.fine_step = step->number().value_or(kOne);
    dial.origin = dial.low;
    if (dial.step <= kZero) step->fail("must be above 0");
  }
  if (const auto formula = fields.optional("formula")) {
    dial.formula = formula->text().value_or(kBlank);
    const std::size_t blank = dial.formula.find(kBlank);
    if (blank == std::string::npos || blank != dial.formula.rfind(kBlank)) {
      formula->fail("must have {} once, where the number goes");
    }
  }
  fields.finish();
  if (!pointer || !variation_.add(*pointer)) return;
  dial.pointer = pointer->json().text();
  dials_.push_back(std::move(dial));
}

void Dials::choose_steps(std::size_t index) {
  Dial& dial = dials_[index];
  const Fixed range = abs(dial.high - dial.low);
  dial.step = std::min(power_of_ten_within({range.micros / 100}), kOne);
  if (dial.low.is_whole() && dial.high.is_whole()) {
    Setting halfway;
    for (const Dial& each : dials_) halfway.push_back(each.low);
    halfway[index] = std::min(dial.low, dial.high) + Fixed{Fixed::kScale / 2};
    // Such as a level, which refuses a fraction.
    if (Faults refusals; !try_battle_at(halfway, refusals)) {
      dial.step = dial.fine_step = kOne;
      return;
    }
    if (range >= Fixed::from_whole(10)) dial.step = kOne;
  }
  dial.fine_step = power_of_ten_within({dial.step.micros / 100});
}

std::optional<Dials> Dials::read(const Input& vary, const Json& battle, const RulesetChoice& rules) {
  const std::size_t earlier_faults = vary.faults().count();
  const std::vector<Input> items = vary.items();
  if (vary.json().is_array() && (items.empty() || items.size() > kMostDials)) {
    vary.fail(fmt::format("1 to {} pointers can move together, not {}", kMostDials, items.size()));
    return std::nullopt;
  }
  Dials dials{{battle, rules}};
  for (const Input& item : items) dials.add(item);
  if (vary.faults().count() > earlier_faults) return std::nullopt;
  try {
    for (const double end : {0, 1}) dials.battle_at(dials.at(end));
  } catch (const InvalidInput& error) {
    for (const Fault& fault : error.faults()) vary.fail(fault.detail);
    return std::nullopt;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!dials.dials_[i].step) dials.choose_steps(i);
  }
  return dials;
}

Dials::Setting Dials::at(double position, bool fine) const {
  Setting setting;
  for (const Dial& dial : dials_) {
    if (position <= 0 || position >= 1) {
      setting.push_back(position <= 0 ? dial.low : dial.high);
      continue;
    }
    const std::int64_t step = (fine ? dial.fine_step : dial.step).micros;
    const double offset = static_cast<double>((dial.low - dial.origin).micros) +
                          position * static_cast<double>((dial.high - dial.low).micros);
    const Fixed stepped = dial.origin + Fixed{std::llround(offset / static_cast<double>(step)) * step};
    setting.push_back(clamp(stepped, std::min(dial.low, dial.high), std::max(dial.low, dial.high)));
  }
  return setting;
}

double Dials::position_of(const Setting& setting) const {
  const auto steps = [](const Dial& dial) { return abs(dial.high - dial.low).micros / dial.fine_step.micros; };
  const auto finest = std::ranges::max_element(dials_, {}, steps);
  return static_cast<double>((setting[finest - dials_.begin()] - finest->low).micros) /
         static_cast<double>((finest->high - finest->low).micros);
}

std::optional<Request> Dials::try_battle_at(const Setting& setting, Faults& faults) const {
  std::vector<Json> values;
  for (std::size_t i = 0; i < dials_.size(); ++i) values.push_back(dials_[i].value(setting[i]));
  return variation_.read(values, faults);
}

Request Dials::battle_at(const Setting& setting) const {
  Faults faults;
  return require_battle(try_battle_at(setting, faults), faults, [&] {
    std::string numbers;
    for (const Fixed number : setting) numbers.append(numbers.empty() ? "" : " and ").append(number.text());
    return numbers;
  });
}

void Dials::write_values(JsonWriter& out, const Setting& setting) const {
  out.begin_object();
  for (std::size_t i = 0; i < dials_.size(); ++i) out.member(dials_[i].pointer, dials_[i].value(setting[i]));
  out.end_object();
}

void Dials::write_changes(JsonWriter& out, const Setting& setting) const {
  out.begin_object();
  for (std::size_t i = 0; i < dials_.size(); ++i) {
    for (const std::string& place : variation_.places()[i]) out.member(place, dials_[i].value(setting[i]));
  }
  out.end_object();
}

}  // namespace riposte::study
