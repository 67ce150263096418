#include "service/db/postgres/server.hpp"

#include <libpq-fe.h>

#include <map>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "resolver/core/text.hpp"

namespace riposte::postgres {
namespace {

/// After a bare `@` or `/` in a password, libpq would take the rest for a host or a port, and show it in its errors.
bool has_stray_at_sign(std::string_view url) {
  const std::string_view rest = url.substr(url.find("://") + 3);
  const std::size_t last = rest.rfind('@');
  return last != std::string_view::npos && rest.find_first_of("@/?") != last;
}

}  // namespace

Server::Server(std::string url, bool read_only) : url_(std::move(url)), read_only_(read_only) {
  if (!url_.starts_with("postgresql://") && !url_.starts_with("postgres://")) {
    throw std::runtime_error("the database must be the path of a SQLite file, or a URL that starts with postgresql://");
  }
  // libpq's own message would quote the URL.
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options{PQconninfoParse(url_.c_str(), nullptr),
                                                                             PQconninfoFree};
  std::map<std::string_view, std::string> given;
  for (const PQconninfoOption* option = options.get(); option != nullptr && option->keyword != nullptr; ++option) {
    if (option->val != nullptr) given[option->keyword] = option->val;
  }
  // With the host forgotten, the password stands where the port should.
  const bool has_bad_port = given["port"].find_first_not_of("0123456789,") != std::string::npos;
  if (!options || has_stray_at_sign(url_) || has_bad_port) {
    throw std::runtime_error(
        "the database's URL must be like postgresql://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE, with options that "
        "libpq knows; write any @ / ? & or % within a part as %40 %2F %3F %26 or %25");
  }
  name_ = printable("postgresql://" + given["host"] + (given["port"].empty() ? "" : ":" + given["port"]) + "/" +
                    given["dbname"]);
}

}  // namespace riposte::postgres
