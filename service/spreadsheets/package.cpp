#include "service/spreadsheets/package.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace riposte::tables {

void fail_damaged(std::string_view cause) { throw Unreadable(fmt::format("the workbook is damaged: {}", cause)); }

Package::Package(std::string_view bytes, Allowance& unpacked) : unpacked_(unpacked) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (archive_) return;
  zip_source_free(source);
  fail_damaged("it is not a whole zip archive");
}

bool Package::has(const std::string& path) const { return zip_name_locate(archive_.get(), path.c_str(), 0) >= 0; }

std::string Package::part(const std::string& path) const {
  zip_stat_t stated;
  if (zip_stat(archive_.get(), path.c_str(), 0, &stated) != 0) fail_damaged("a part is missing");
  unpacked_.spend(0, stated.size);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(archive_.get(), stated.index, 0),
                                                               zip_fclose};
  if (!file) fail_damaged(zip_strerror(archive_.get()));
  std::string content(stated.size, '\0');
  // The stated size may lie. Reading on to the end finds that out, and checks the checksum.
  char beyond = 0;
  if (zip_fread(file.get(), content.data(), content.size()) != static_cast<zip_int64_t>(content.size()) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    fail_damaged("a part does not unpack to its stated size and checksum");
  }
  return content;
}

std::string_view local_name(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

void parse_xml(std::string_view xml, pugi::xml_document& document) {
  constexpr std::ptrdiff_t kMostNodes = 1'000'000;
  if (std::ranges::count(xml, '<') + std::ranges::count(xml, '=') > kMostNodes) {
    throw TooLarge(fmt::format("too large: the limit is {} XML tags and attributes in a row or a part", kMostNodes));
  }
  constexpr unsigned kOptions = pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata_single;
  const pugi::xml_parse_result result = document.load_buffer(xml.data(), xml.size(), kOptions, pugi::encoding_utf8);
  if (!result) fail_damaged(fmt::format("its XML does not parse ({})", result.description()));
}

std::size_t find_tag(std::string_view xml, std::string_view name, bool closing, std::size_t from) {
  for (std::size_t start = xml.find('<', from); start != std::string_view::npos; start = xml.find('<', start + 1)) {
    std::string_view tag = xml.substr(start + 1);
    if (tag.starts_with('/') != closing) continue;
    tag.remove_prefix(closing ? 1 : 0);
    tag = tag.substr(0, tag.find_first_of(" \t\r\n/<>"));
    if (tag.substr(tag.find(':') + 1) == name) return start;
  }
  return std::string_view::npos;
}

void for_each_element(std::string_view xml, std::string_view name, const std::function<void(pugi::xml_node)>& visit) {
  constexpr std::size_t kBatch = 1U << 16U;
  constexpr std::size_t kNone = std::string_view::npos;
  pugi::xml_document batch;
  for (std::size_t start = find_tag(xml, name); start != kNone;) {
    std::size_t last = find_tag(xml, name, true, start + kBatch);
    if (last == kNone) {
      for (std::size_t at = start; (at = find_tag(xml, name, true, at + 1)) != kNone;) last = at;
    }
    if (last == kNone) return;
    const std::size_t end = std::min(xml.find('>', last), xml.size() - 1) + 1;
    parse_xml(xml.substr(start, end - start), batch);
    for (const pugi::xml_node element : batch.children()) {
      if (local_name(element.name()) == name) visit(element);
    }
    start = find_tag(xml, name, false, end);
  }
}

}  // namespace riposte::tables
