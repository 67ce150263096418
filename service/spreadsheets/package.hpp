#pragma once

#include <zip.h>

#include <functional>
#include <memory>
#include <pugixml.hpp>

#include "service/spreadsheets/sheet.hpp"

// A workbook is a zip archive of XML parts. All of this throws Unreadable when it is damaged.
namespace riposte::tables {

[[noreturn]] void fail_damaged(std::string_view cause);

class Package {
 public:
  /// The bytes must outlive it.
  Package(std::string_view bytes, Allowance& unpacked);

  bool has(const std::string& path) const;
  /// Throws TooLarge, before it unpacks anything.
  std::string part(const std::string& path) const;

 private:
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
  Allowance& unpacked_;
};

/// Without its namespace prefix, which is the writer's choice.
std::string_view local_name(const char* name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);

void parse_xml(std::string_view xml, pugi::xml_document& document);

/// Visits a run of sibling elements with content. It parses a few at a time, since the tree of a whole sheet would
/// take several times the memory of its cells.
void for_each_element(std::string_view xml, std::string_view name, const std::function<void(pugi::xml_node)>& visit);

/// Where the first `<name` or `<prefix:name` from `from` starts; with `closing`, the first `</name`.
std::size_t find_tag(std::string_view xml, std::string_view name, bool closing = false, std::size_t from = 0);

}  // namespace riposte::tables
