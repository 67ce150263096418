#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "resolver/core/text.hpp"
#include "service/access/keys.hpp"
#include "service/audit/audit.hpp"
#include "service/base/encoding.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/new_database.hpp"
#include "service/cli/row_printer.hpp"

namespace riposte {
namespace {

struct KeysArguments {
  std::string database;
  NewDatabaseOption database_to_make;
  std::string name;
  std::string scope = "read";
  std::int64_t rate = 0;
  Author author;
  std::string format = isatty(STDOUT_FILENO) == 1 ? "table" : "ndjson";
};

void create_and_print_key(const KeysArguments& given) {
  const auto scope = scope_named(given.scope);
  if (!scope) {
    throw BadInput("riposte: --scope is one of read, play and admin, each of which includes those before it, not " +
                   quote(given.scope));
  }
  const auto rate = given.rate > 0 ? std::optional{given.rate} : std::nullopt;
  const Author author = checked(given.author);
  const std::string& location = given.database_to_make.location();
  const bool is_new_file = !is_database_url(location) && !std::filesystem::exists(location);
  print(create_key(*open_database(location), given.name, *scope, rate, author) + "\n");
  fmt::print(stderr, "The key {} has the scope {}. Keep it now: it cannot be shown again.\n", quote(given.name),
             given.scope);
  if (is_new_file) fmt::print(stderr, "It is in a new database, {}.\n", quote(location));
}

void print_keys(const KeysArguments& given) {
  const auto format = RowPrinter::format_named(given.format, RowPrinter::Format::kTable);
  const std::vector<ApiKey> keys = open_database_to_read(given.database)->read(store::api_keys);
  RowPrinter printer{format, {"name", "scope", "rate", "created_at", "revoked_at"}};
  for (const ApiKey& key : keys) {
    printer.add({key.name, std::string(scope_name(key.scope)), key.rate ? Cell{*key.rate} : Cell{},
                 time_text(key.created_at), key.revoked_at ? Cell{time_text(*key.revoked_at)} : Cell{}});
  }
  printer.finish();
}

void revoke_named_key(const KeysArguments& given) {
  const std::string name = given.name == "-" ? read_file("-") : given.name;
  print(fmt::format("The key {} is revoked.\n", quote(revoke_key(*open_existing_database(given.database, true),
                                                                 trimmed(name), checked(given.author)))));
}

}  // namespace

Subcommand keys_create_command() {
  const auto given = std::make_shared<KeysArguments>();
  return {.name = "keys create",
          .summary = "Make an API key and print it. From the first key on, the service asks for one",
          .options = {{"NAME", &given->name, "What the log calls it"},
                      {"--scope", &given->scope, "read, play or admin; each includes those before it", "SCOPE"},
                      {"--rate", &given->rate, "The most requests a second; 0 leaves it to the service", "N", "", 0,
                       1'000'000},
                      note_option(given->author.note),
                      given->database_to_make.option()},
          .run = [given] { create_and_print_key(*given); }};
}

Subcommand keys_list_command() {
  const auto given = std::make_shared<KeysArguments>();
  return {.name = "keys list",
          .summary = "List the API keys",
          .options = {database_option(given->database),
                      {"--format", &given->format, "table (on a terminal), ndjson (otherwise), csv or excel", "NAME"}},
          .run = [given] { print_keys(*given); }};
}

Subcommand keys_revoke_command() {
  const auto given = std::make_shared<KeysArguments>();
  return {.name = "keys revoke",
          .summary = "Revoke an API key, for good",
          .options = {{"NAME", &given->name, "Its name, or the key itself; - reads either from standard input"},
                      note_option(given->author.note),
                      database_option(given->database)},
          .run = [given] { revoke_named_key(*given); }};
}

}  // namespace riposte
