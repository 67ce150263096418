#pragma once

#include "service/spreadsheets/header.hpp"

namespace riposte::tables {

/// The columns that have one heading.
struct SurveyedColumn {
  std::string name;
  /// Its name, or its letters where that would not find it.
  std::string reference;
  std::vector<std::uint32_t> places;
  std::vector<const Cell*> cells;
  /// It differs between the rows of one id.
  bool varies = false;

  bool has_only_numbers() const;
};

/// What a sheet shows of its own layout. These are guesses, for a map that someone will read and edit.
struct Survey {
  std::vector<std::uint32_t> header;
  std::size_t skip_rows = 0;
  std::set<std::string_view> skip_prefixes;
  /// Some cells say `null`.
  bool has_nulls = false;
  /// Some id has several rows.
  bool spans_rows = false;
  SurveyedColumn key;
  /// The others, in order.
  std::vector<SurveyedColumn> columns;
};

/// The sheet has a row. Throws TooLarge.
Survey survey_sheet(const Sheet& sheet, Allowance& work);

}  // namespace riposte::tables
