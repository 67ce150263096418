#include <fmt/format.h>
#include <fmt/ranges.h>

#include "resolver/log/event_types.hpp"
#include "tools/generate/model.hpp"

namespace riposte::generate {
namespace {

constexpr std::string_view kActionPrefix = "action_";

constexpr std::string_view kIntroduction = R"(# Reference

Every key of a request and a ruleset, and every event. [rules.md](rules.md) says how they work together.
Keys in **bold** are required. `cmake --build build --target generate` writes this page from the source.

Every object here may have a `description`, for people. "Takes labels" means that it may also have `name`, `tags` (a list
of text) and `meta` (any JSON, for the client; kept and never read). A key that is `null` counts as absent, and a whole
number serves as an id.

## Objects
)";

constexpr std::string_view kEventsIntroduction = R"(
## Events

Every event has `seq` (from 0), `round`, `type` and, but for `battle_start`, `cause`. It has `depth` when that is not 0.
A field with `?` is left out when it has no value. A field in *italics* is outside the [digest](../client/determinism.md).

| Type | Fields | Meaning |
|---|---|---|
)";

std::string section(std::string_view title, const Definition& definition) {
  std::string out = fmt::format("\n### {}\n\n{}{}\n\n| Key | Type | Meaning |\n|---|---|---|\n", title, definition.doc,
                                definition.labelled ? " Takes labels." : "");
  for (const Property& property : definition.properties) {
    if (property.doc.empty()) continue;
    out += fmt::format("| {0}`{1}`{0} | {2} | {3} |\n", property.required ? "**" : "", property.key,
                       property.shape.words, property.doc);
  }
  return out;
}

std::string event_row(const EventSpec& spec) {
  std::vector<std::string> fields;
  for (const EventField& field : spec.fields) {
    fields.push_back(fmt::format("{0}`{1}`{0}{2}", field.digested ? "" : "*", field.name, field.optional ? "?" : ""));
    if (!field.words.empty()) fields.back() += fmt::format(" ({})", fmt::join(field.words, ", "));
  }
  return fmt::format("| `{}` | {} | {}{} |\n", spec.name, fmt::join(fields, ", "), spec.doc,
                     spec.hearable || !spec.logged ? "" : " It can't be heard.");
}

}  // namespace

std::string reference_text(const Model& request) {
  std::string objects{kIntroduction};
  std::string actions = "\n## Actions\n\nAn action is an object whose `action` is one of these names.\n";
  for (const Definition& definition : request) {
    if (definition.name.starts_with(kActionPrefix)) {
      actions += section(fmt::format("`{}` action", definition.name.substr(kActionPrefix.size())), definition);
    } else if (definition.alias.empty()) {
      objects += section(definition.name, definition);
    }
  }
  std::string events{kEventsIntroduction};
  for (const EventSpec& spec : event_specs()) events += event_row(spec);
  return objects + actions + events;
}

}  // namespace riposte::generate
