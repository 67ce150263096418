#include "service/http/query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "service/base/encoding.hpp"
#include "service/http/openapi.hpp"

namespace riposte {
namespace {

std::string_view keyword(const Json& schema, std::string_view name) {
  const Json* value = schema.find(name);
  return value == nullptr ? std::string_view{} : value->text();
}

/// What the value must be, when it is not.
std::optional<std::string> unmet(const Json& schema, std::string_view value) {
  const std::string_view type = keyword(schema, "type");
  if (type == "array") return unmet(dereferenced(schema.at("items")), value);
  if (type == "boolean" && value != "true" && value != "false") return "true or false";
  if (type == "integer") {
    const std::int64_t least = parse_integer(keyword(schema, "minimum")).value_or(-limits::kSafeInteger);
    const std::int64_t most = parse_integer(keyword(schema, "maximum")).value_or(limits::kSafeInteger);
    const auto number = parse_integer(value);
    if (!number || *number < least || *number > most) return fmt::format("a whole number from {} to {}", least, most);
  }
  if (keyword(schema, "format") == "date-time" && !parse_time(value)) {
    return "a time such as 2030-01-31T12:00:00Z (write a + as %2B)";
  }
  if (const Json* choices = schema.find("enum");
      choices != nullptr && std::ranges::count(choices->children(), value, &Json::text) == 0) {
    std::string listed;
    for (const Json& choice : choices->children()) listed += (listed.empty() ? "one of " : ", ") + quote(choice.text());
    return listed;
  }
  return std::nullopt;
}

std::optional<std::string> query_text(std::string_view encoded) {
  std::string spaced{encoded};
  std::ranges::replace(spaced, '+', ' ');
  return url_text(spaced);
}

}  // namespace

std::optional<std::string> url_text(std::string_view encoded) {
  auto text = percent_decode(encoded);
  if (text && !is_plain_text(*text)) text.reset();
  return text;
}

Query::Query(std::string_view query, std::span<const QueryParameter> declared)
    : declared_(declared), values_(declared.size()) {
  Faults faults;
  for (const std::string_view pair : split(query, '&')) {
    if (pair.empty()) continue;
    if (auto fault = add(pair)) faults.add("", std::move(*fault));
  }
  faults.throw_if_any();
}

std::optional<std::string> Query::add(std::string_view pair) {
  const std::size_t equals = std::min(pair.find('='), pair.size());
  const auto name = query_text(pair.substr(0, equals));
  if (!name) return "a query parameter's name is not percent-encoded UTF-8";
  const auto parameter = std::ranges::find(declared_, *name, &QueryParameter::name);
  if (parameter == declared_.end()) {
    std::vector<std::string_view> known;
    for (const QueryParameter& each : declared_) known.push_back(each.name);
    return unknown_name("query parameter", *name, known);
  }

  const std::string subject = "query parameter " + quote(*name);
  auto value = query_text(pair.substr(std::min(equals + 1, pair.size())));
  if (!value) return subject + " is not percent-encoded UTF-8";
  std::vector<std::string>& values = values_[parameter - declared_.begin()];
  if (!values.empty() && keyword(*parameter->schema, "type") != "array") return subject + " is given twice";
  if (const auto wanted = unmet(*parameter->schema, *value)) {
    return fmt::format("{} must be {}, not {}", subject, *wanted, quote(*value));
  }
  values.push_back(std::move(*value));
  return std::nullopt;
}

std::size_t Query::index_of(std::string_view name) const {
  const auto parameter = std::ranges::find(declared_, name, &QueryParameter::name);
  if (parameter == declared_.end()) throw std::logic_error("the route declares no query parameter " + quote(name));
  return parameter - declared_.begin();
}

std::optional<std::string_view> Query::text(std::string_view name) const {
  const std::size_t index = index_of(name);
  if (!values_[index].empty()) return values_[index].front();
  if (const Json* usual = declared_[index].schema->find("default")) return usual->text();
  return std::nullopt;
}

std::optional<std::int64_t> Query::integer(std::string_view name) const {
  return parse_integer(text(name).value_or(""));
}

std::optional<std::vector<std::string>> Query::list(std::string_view joined, std::string_view each,
                                                    std::size_t most) const {
  std::vector<std::string> values = all(each);
  if (!text(joined) && values.empty()) return std::nullopt;
  for (const std::string_view value : split(text(joined).value_or(""), ',')) {
    if (!value.empty()) values.emplace_back(value);
  }
  if (values.size() > most)
    throw InvalidInput("", fmt::format("query parameter {} takes at most {} values", quote(joined), most));
  return values;
}

std::optional<Side> Query::side(std::string_view name) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  return given == name_of(Side::kParty) ? Side::kParty : Side::kEnemy;
}

std::optional<Time> Query::time(std::string_view name) const { return parse_time(text(name).value_or("")); }

}  // namespace riposte
