// Writes the man page from the commands' own descriptions, to the file that is named.
#include <fstream>
#include <iostream>

#include "service/base/version.hpp"
#include "service/cli/commands.hpp"

namespace riposte {
namespace {

/// One line of roff that prints as `text`, and that a leading dot does not make a request.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '-') line += '\\';
    line += letter;
    if (letter == '\\') line += 'e';
  }
  return line;
}

std::string default_of(const CommandOption& option) {
  if (const auto* text = std::get_if<std::string*>(&option.target)) return **text;
  return {};
}

void write_option(std::ostream& page, const CommandOption& option) {
  page << ".TP\n\\fB" << roff(option.name) << "\\fR";
  if (option.name.starts_with('-') && !option.value_name.empty()) page << " \\fI" << roff(option.value_name) << "\\fR";
  page << '\n' << roff(option.help) << ".\n";
  if (const std::string value = default_of(option); !value.empty()) page << "Default: " << roff(value) << ".\n";
  if (!option.variable.empty()) page << "Variable: " << roff(option.variable) << ".\n";
}

void write_page(std::ostream& page) {
  page << R"(.TH RIPOSTE 1 "" "riposte )" << version() << R"(" "User Commands"
.nh
.SH NAME
riposte \- resolve turn-based battles from rules given as data
.SH SYNOPSIS
\fBriposte\fR \fICOMMAND\fR [\fIARGUMENT\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
Riposte plays a party against an enemy under a ruleset, and stores the whole log.
As a file, \- is standard input.
\fBriposte\fR \fICOMMAND\fR \fB\-\-help\fR also gives the default of each number.
.SH COMMANDS
)";
  for (const auto make : kSubcommands) {
    const Subcommand command = make();
    page << ".SS riposte " << command.name << '\n' << roff(command.summary) << ".\n";
    for (const CommandOption& option : command.options) write_option(page, option);
  }
  page << R"(.SH EXIT STATUS
0 is success, 2 is bad input, and 1 is any other failure.
.SH FILES
.TP
/etc/default/riposte
The variables of riposte.service.
.TP
/var/lib/riposte/riposte.db
Its database.
.SH SEE ALSO
The manual and the examples, in share/doc/riposte under the prefix of the installation.
)";
}

}  // namespace
}  // namespace riposte

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: riposte_manual FILE\n";
    return 2;
  }
  std::ofstream page{argv[1]};
  riposte::write_page(page);
  return page.flush() ? 0 : 1;
}
