#pragma once

#include <functional>

#include "service/spreadsheets/sheet.hpp"

// Rows that look like definitions and are none. `key` is the column of the ids.
namespace riposte::tables {

/// The rows of types and labels that exporters keep under a header.
struct HeadRows {
  std::size_t count = 0;
  /// The row of types among them, if there is one.
  const Row* types = nullptr;
  /// The row after them has an id such as `Key`, and shows nothing else of a label.
  bool next_is_doubtful = false;
};

/// Looks at the first few of `rows`.
HeadRows find_head_rows(std::span<const Row* const> rows, std::uint32_t key,
                        const std::function<bool(std::uint32_t column)>& takes_only_numbers);

/// The `_` or `//` with which exporters switch a row off. Empty if there is none.
std::string_view switch_off_prefix(std::string_view text);

/// Such as `Total`.
bool is_summary(std::string_view id);

/// Whether an id has to be in quotes, so that its row is not taken for a header, for types or as switched off.
bool may_be_no_id(std::string_view id);

}  // namespace riposte::tables
