#include "resolver/json/indent.hpp"

namespace riposte {
namespace {

void indent(const Json& json, std::size_t depth, std::string& out) {
  constexpr std::size_t kLongestLine = 100;
  if (const std::string line = json.dump(); json.children().empty() || line.size() <= kLongestLine) {
    out += line;
    return;
  }
  out += json.is_object() ? '{' : '[';
  for (const Json& child : json.children()) {
    out.append(&child == json.children().data() ? "\n" : ",\n").append(2 * (depth + 1), ' ');
    if (json.is_object()) out += Json::string(child.key()).dump() + ": ";
    indent(child, depth + 1, out);
  }
  out.append("\n").append(2 * depth, ' ') += json.is_object() ? '}' : ']';
}

}  // namespace

std::string indented(const Json& json) {
  std::string out;
  indent(json, 0, out);
  return out + '\n';
}

}  // namespace riposte
