#include <array>
#include <cstdint>
#include <random>

#include "service/base/encoding.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace riposte::fuzz {
namespace {

constexpr auto kEdgeValues = std::to_array<std::string_view>({"0",
                                                              "1",
                                                              "2",
                                                              "-1",
                                                              "0.5",
                                                              "0.000001",
                                                              "64",
                                                              "127",
                                                              "128",
                                                              "256",
                                                              "10000",
                                                              "1000000",
                                                              "1000000000",
                                                              "2147483648",
                                                              "9000000000000",
                                                              "-9000000000000",
                                                              "9007199254740991",
                                                              "1e30",
                                                              "true",
                                                              "false",
                                                              "null",
                                                              "\"\"",
                                                              "\"all\"",
                                                              "\"self\"",
                                                              "[]",
                                                              "{}",
                                                              "[[]]",
                                                              "[{}]",
                                                              "[0,0]"});

void gather_values(const Json& value, std::vector<const Json*>& values) {
  for (const Json& child : value.children()) {
    values.push_back(&child);
    gather_values(child, values);
  }
}

std::string mutated_text(std::string text) {
  const std::size_t size = text.size();
  text.resize(size + 16);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return is_plain_text(text) ? text : "";
}

class JsonMutator {
 public:
  JsonMutator(std::span<const Json> examples, unsigned seed) : random_(seed) {
    gather_values(any_of(examples), donors_);
  }

  void change(Json& document) {
    std::vector<const Json*> values{&document};
    gather_values(document, values);
    Json& value = *const_cast<Json*>(any_of(values));
    const Json& donor = donor_for(value);
    const bool has_parts = !value.children().empty() && !donor.children().empty();
    const auto way = random_() % 4;
    if (way == 0 && &value != &document) {
      value.assign(Json::parse(any_of(kEdgeValues)));
    } else if (way == 1 && value.is_string()) {
      value.assign(Json::string(mutated_text(value.text())));
    } else if (way == 1 && has_parts && value.is_object()) {
      value.erase(std::string(any_of(value.children()).key()));
    } else if (way != 2 && has_parts && value.is_array()) {
      value.push_back(any_of((way == 1 ? value : donor).children()));
    } else if (way != 2 && has_parts) {
      const Json& member = any_of(donor.children());
      value.set(member.key(), member);
    } else {
      value.assign(donor);
    }
  }

 private:
  template <class Items>
  const typename Items::value_type& any_of(const Items& items) {
    return items[random_() % items.size()];
  }

  const Json& donor_for(const Json& value) {
    std::vector<const Json*> alike;
    for (const Json* donor : donors_) {
      if (donor->key() == value.key()) alike.push_back(donor);
    }
    return *any_of(alike.empty() ? donors_ : alike);
  }

  std::minstd_rand random_;
  std::vector<const Json*> donors_;
};

}  // namespace

std::string mutate_json(std::string_view input, std::span<const Json> examples, unsigned seed) {
  try {
    Json document = Json::parse(input);
    if (!document.is_object()) return "";
    JsonMutator{examples, seed}.change(document);
    return document.dump();
  } catch (const MalformedJson&) {
    return "";
  }
}

}  // namespace riposte::fuzz
