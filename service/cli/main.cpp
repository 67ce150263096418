#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/base/version.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

struct OptionAdder {
  CLI::App& parser;
  const CommandOption& option;

  CLI::Option* operator()(bool* flag) const { return parser.add_flag(option.name, *flag, option.help); }
  CLI::Option* operator()(std::string* text) const {
    return parser.add_option(option.name, *text, option.help)->capture_default_str();
  }
  CLI::Option* operator()(std::vector<std::string>* texts) const {
    return parser.add_option(option.name, *texts, option.help)->allow_extra_args(!option.name.starts_with('-'));
  }
  CLI::Option* operator()(std::int64_t* number) const {
    // CLI11's own conversion reads 010 as octal.
    const auto read = [number, wanted = option](const std::string& text) {
      const auto value = parse_integer(text);
      if (!value || *value < wanted.least || *value > wanted.most) {
        throw CLI::ValidationError(wanted.name, "must be a whole number from " + std::to_string(wanted.least) + " to " +
                                                    std::to_string(wanted.most) + ", not " + quote(text));
      }
      *number = *value;
    };
    return parser.add_option_function<std::string>(option.name, read, option.help)
        ->default_str(std::to_string(*number));
  }
};

CLI::App& add_command(CLI::App& root, const Subcommand& command) {
  const std::vector<std::string_view> words = split(command.name, ' ');
  CLI::App* parent = &root;
  if (words.size() > 1) {
    const std::string group{words.front()};
    const auto known = root.get_subcommands([&](const CLI::App* other) { return other->get_name() == group; });
    parent = known.empty() ? root.add_subcommand(group, "Manage " + group)->require_subcommand(1) : known.front();
  }
  CLI::App& parser = *parent->add_subcommand(std::string(words.back()), command.summary);
  for (const CommandOption& option : command.options) {
    CLI::Option* added = std::visit(OptionAdder{parser, option}, option.target);
    added->type_name(option.value_name)->envname(option.variable)->required(!option.name.starts_with('-'));
  }
  return parser;
}

bool is_postgres_url(std::string_view word) {
  return word.find("postgres://") != std::string_view::npos || word.find("postgresql://") != std::string_view::npos;
}

/// Anywhere else it would be taken for a name, and shown with its password in an error.
void refuse_misplaced_url(const std::vector<std::string>& words) {
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!is_postgres_url(words[i]) || words[i - 1] == "--db" || words[i].starts_with("--db=")) continue;
    throw BadInput("riposte: a database's URL goes after --db, or in RIPOSTE_DB");
  }
}

/// CLI11 quotes the arguments that it did not expect.
std::string without_urls(std::string message, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (!is_postgres_url(word)) continue;
    for (std::size_t at = 0; (at = message.find(word)) != std::string::npos;) message.replace(at, word.size(), "URL");
  }
  return message;
}

/// Kubernetes gives every pod `RIPOSTE_PORT=tcp://ADDRESS:PORT` when a Service is named `riposte`. It is no setting.
void ignore_service_link() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
  const char* port = std::getenv("RIPOSTE_PORT");
  if (port != nullptr && std::string_view{port}.starts_with("tcp://")) unsetenv("RIPOSTE_PORT");
  // NOLINTEND(concurrency-mt-unsafe)
}

int run(int argc, char** argv) {
  const std::vector<std::string> words{argv, argv + argc};
  refuse_misplaced_url(words);
  ignore_service_link();
  CLI::App root{"Riposte resolves turn-based battles from rules given as data, and stores their logs.", "riposte"};
  root.set_version_flag("--version", std::string("riposte ").append(version()));
  root.require_subcommand(0, 1);
  root.failure_message([&](const CLI::App* parser, const CLI::Error& error) {
    return without_urls(CLI::FailureMessage::simple(parser, error), words);
  });
  std::vector<std::pair<CLI::App*, Subcommand>> commands;
  for (const auto make : kSubcommands) {
    Subcommand command = make();
    CLI::App* parser = &add_command(root, command);
    commands.emplace_back(parser, std::move(command));
  }

  try {
    root.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return root.exit(error) == 0 ? 0 : kBadInput;
  }
  for (const auto& [parser, command] : commands) {
    if (!parser->parsed()) continue;
    command.run();
    return 0;
  }
  std::cerr << root.help();
  return kBadInput;
}

}  // namespace
}  // namespace riposte

int main(int argc, char** argv) {
  // A limit on the size of files then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return riposte::run(argc, argv);
  } catch (const riposte::BadInput& error) {
    std::cerr << error.what() << '\n';
    return riposte::kBadInput;
  } catch (const riposte::InvalidInput& error) {
    std::cerr << "riposte: " << error.what() << '\n';
    return riposte::kBadInput;
  } catch (const std::exception& error) {
    std::cerr << "riposte: " << error.what() << '\n';
    return riposte::kFailed;
  }
}
