// Preloaded into the service by webhook_network.test.mjs: the name `stalled.invalid` is never resolved.
#include <dlfcn.h>
#include <netdb.h>
#include <unistd.h>

#include <string_view>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved ones.
extern "C" int getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** found) {
  while (name != nullptr && std::string_view{name} == "stalled.invalid") pause();
  return reinterpret_cast<decltype(&getaddrinfo)>(dlsym(RTLD_NEXT, "getaddrinfo"))(name, service, hints, found);
}
