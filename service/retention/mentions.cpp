#include "service/retention/mentions.hpp"

#include <algorithm>

#include "resolver/json/json.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

bool continues_word(char c) {
  const bool is_ascii = static_cast<unsigned char>(c) < 0x80;
  return !is_ascii || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') ||
         std::string_view{"-_.@"}.find(c) != std::string_view::npos;
}

}  // namespace

bool mentions(std::string_view text, std::string_view id) {
  for (std::size_t at = text.find(id); at != std::string_view::npos; at = text.find(id, at + 1)) {
    const std::size_t end = at + id.size();
    if ((at == 0 || !continues_word(text[at - 1])) && (end == text.size() || !continues_word(text[end]))) return true;
  }
  return false;
}

std::string as_in_json(std::string_view id) {
  const std::string quoted = Json::string(id).dump();
  return quoted.substr(1, quoted.size() - 2);
}

void each_mention(std::string_view text, const std::function<void(std::string_view)>& visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at > 0 && continues_word(text[at - 1])) continue;
    for (std::size_t end = at + 1; end <= text.size(); ++end) {
      if (end == text.size() || !continues_word(text[end])) visit(text.substr(at, end - at));
    }
  }
}

}  // namespace riposte
