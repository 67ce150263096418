#include "tests/support/grammar.hpp"

namespace riposte::test {

std::string expand(const Grammar& grammar, std::string_view text, Dice& dice) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '<' || at + 1 == text.size() || text[at + 1] < 'a' || text[at + 1] > 'z') {
      out += text[at];
      continue;
    }
    const std::size_t close = text.find('>', at);
    std::string name{text.substr(at + 1, close - at - 1)};
    at = close;

    std::int64_t times = 1;
    if (name.ends_with('?') || name.ends_with('+')) {
      times = name.ends_with('?') ? dice.below(3) / 2 : 1 + dice.below(3);
      name.pop_back();
    }
    const auto& choices = grammar.at(name);
    for (std::int64_t i = 0; i < times; ++i) {
      if (i > 0) out += ", ";
      out += expand(grammar, choices[dice.below(std::ssize(choices))], dice);
    }
  }
  return out;
}

void add_alternatives(Grammar& grammar, const Grammar& more) {
  for (const auto& [rule, alternatives] : more)
    grammar[rule].insert(grammar[rule].end(), alternatives.begin(), alternatives.end());
}

void merge_into(Json& object, const Json& more) {
  for (const Json& member : more.children()) {
    if (Json* own = object.find_pointer("/" + member.key())) {
      merge_into(*own, member);
    } else {
      object.set(member.key(), member);
    }
  }
}

void merge_into_units(Json& request, const Grammar& grammar, std::string_view text, Dice& dice) {
  for (const std::string units : {"/party/units", "/enemy/units"}) {
    for (std::size_t i = 0; i < request.find_pointer(units)->children().size(); ++i)
      merge_into(*request.find_pointer(units + "/" + std::to_string(i)), Json::parse(expand(grammar, text, dice)));
  }
}

}  // namespace riposte::test
