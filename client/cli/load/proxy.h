// For tests: a proxy on loopback that passes unary calls to a real server,
// remembers them, and can spoil the answers.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_PROXY_H_
#define PAIRINGD_CLIENT_CLI_LOAD_PROXY_H_

#include <memory>
#include <set>
#include <string>

namespace pairingd::load {

class Proxy {
 public:
  enum class Fault {
    kNone,
    // Flips a bit of each value of a Pair or a Blind, and each verdict.
    kLies,
    // Refuses each Blind as Unavailable the first time that it sees it.
    kRefusesOnce,
  };

  Proxy(const std::string& server, Fault fault);
  ~Proxy();

  std::string address() const;
  // The distinct Blind calls, serialised, and their routing headers.
  std::set<std::string> blinds() const;
  std::set<std::string> routes() const;

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_PROXY_H_
