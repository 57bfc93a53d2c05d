// A DNS server on loopback, at which every name is 127.0.0.1 and 127.0.0.2.

#ifndef PAIRINGD_CLIENT_TESTING_NAME_SERVER_H_
#define PAIRINGD_CLIENT_TESTING_NAME_SERVER_H_

#include <atomic>
#include <string>
#include <thread>

namespace pairingd::client {

class NameServer {
 public:
  NameServer();
  ~NameServer();

  // 127.0.0.1:PORT.
  const std::string& address() const { return address_; }

  // While `absent`, it answers that no name exists.
  void set_absent(bool absent) { absent_ = absent; }

  int queries() const { return queries_; }

 private:
  void Serve();

  const int socket_;
  std::string address_;
  std::atomic<bool> absent_ = false;
  std::atomic<int> queries_ = 0;
  std::thread thread_;
};

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_TESTING_NAME_SERVER_H_
