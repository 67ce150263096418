#pragma once

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "resolver/capi/riposte.h"
#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"
#include "resolver/json/writer.hpp"

// Where exceptions become statuses, and strings become the caller's text.
namespace riposte::capi {

struct Failure {
  riposte_status status;
  std::string reason;
  std::vector<Fault> faults;
};

template <class Value>
Value* required(Value* argument, std::string_view name) {
  if (argument == nullptr) throw Failure{RIPOSTE_MISUSE, "null_argument", {{"", std::string(name) + " is NULL"}}};
  return argument;
}

inline void write_faults(JsonWriter& out, const std::vector<Fault>& faults) {
  out.begin_array();
  for (const Fault& fault : faults)
    out.begin_object().member("pointer", fault.pointer).member("detail", fault.detail).end_object();
  out.end_array();
}

inline void hand_out(const std::string& text, char** out) {
  if (out == nullptr) return;
  *out = static_cast<char*>(std::malloc(text.size() + 1));
  if (*out == nullptr) throw std::bad_alloc();
  std::memcpy(*out, text.c_str(), text.size() + 1);
}

/// Call it in a `catch`.
inline Failure current_failure() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const MalformedJson& error) {
    return {RIPOSTE_BAD_INPUT, "malformed_json", {{error.pointer(), error.what()}}};
  } catch (const InvalidInput& error) {
    return {RIPOSTE_BAD_INPUT, "invalid_input", error.faults()};
  } catch (const std::exception& error) {
    return {RIPOSTE_FAILED, "failed", {{"", error.what()}}};
  }
}

/// Runs `body`, and gives out what it threw if it did.
riposte_status guarded(char** out, const auto& body) noexcept {
  if (out != nullptr) *out = nullptr;
  try {
    try {
      body();
      return RIPOSTE_OK;
    } catch (...) {
      const Failure failure = current_failure();
      JsonWriter text;
      write_faults(text.begin_object().member("reason", failure.reason).key("errors"), failure.faults);
      hand_out(text.end_object().take(), out);
      return failure.status;
    }
  } catch (...) {
    return RIPOSTE_FAILED;
  }
}

/// The same, and gives out what `write` writes.
riposte_status answering(char** out, const auto& write) noexcept {
  return guarded(out, [&] {
    JsonWriter text;
    write(text);
    hand_out(text.take(), out);
  });
}

}  // namespace riposte::capi
