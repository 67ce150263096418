#pragma once

#include "resolver/json/json.hpp"

namespace riposte {

/// The files of schema/openapi/ merged into one document, with each `schema/NAME.schema.json` bundled in as the
/// schema `NAME` and its definitions as `NAME.DEFINITION`.
const Json& openapi_document();

/// What a `{"$ref": ...}` in that document refers to; any other value is itself.
const Json& dereferenced(const Json& value);

}  // namespace riposte
