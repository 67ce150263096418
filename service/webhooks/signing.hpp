#pragma once

#include <optional>
#include <string>
#include <string_view>

// Secrets and signatures as the Standard Webhooks specification has them.
namespace riposte {

std::string new_webhook_secret();

/// The key in a secret. Gives nothing unless that is `whsec_` and 24 to 64 bytes in base64.
std::optional<std::string> webhook_key(std::string_view secret);

/// The `webhook-signature` header.
std::string webhook_signature(std::string_view key, std::string_view id, std::string_view timestamp,
                              std::string_view body);

}  // namespace riposte
