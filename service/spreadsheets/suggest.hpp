#pragma once

#include "service/spreadsheets/sources.hpp"

namespace riposte::tables {

/// The text of a first map for these files, with their columns in order. A column goes to a key that it is named
/// after, such as an attribute that `ruleset` declares, or else under `meta`.
std::string suggest_map(std::span<const TableFile> files, const Json& ruleset, const ImportSettings& settings,
                        Report& report);

}  // namespace riposte::tables
