#include "client/testing/name_server.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <thread>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"

namespace pairingd::client {
namespace {

using std::string_view_literals::operator""sv;

// RFC 1035, section 4.1.
std::string Answer(std::string_view query, bool absent) {
  constexpr size_t kHeaderBytes = 12;
  // A name, a type and a class.
  const std::string_view question = query.substr(
      kHeaderBytes, query.find('\0', kHeaderBytes) + 5 - kHeaderBytes);
  const bool wants_ipv4 = !absent && question.ends_with("\0\1\0\1"sv);
  std::string answer = absl::StrCat(
      query.substr(0, 2), absent ? "\x85\x83"sv : "\x85\x80"sv, "\0\1\0"sv,
      wants_ipv4 ? "\2"sv : "\0"sv, "\0\0\0\0"sv, question);
  if (!wants_ipv4) return answer;
  for (const std::string_view last_byte : {"\1", "\2"}) {
    // The question's name, A, IN, a minute to live, and four bytes.
    absl::StrAppend(&answer, "\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4\x7f\0\0"sv,
                    last_byte);
  }
  return answer;
}

}  // namespace

NameServer::NameServer()
    : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in local = {.sin_family = AF_INET,
                       .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(local);
  ABSL_CHECK_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&local), size), 0);
  ABSL_CHECK_EQ(
      getsockname(socket_, reinterpret_cast<sockaddr*>(&local), &size), 0);
  address_ = absl::StrCat("127.0.0.1:", ntohs(local.sin_port));
  thread_ = std::thread(&NameServer::Serve, this);
}

NameServer::~NameServer() {
  shutdown(socket_, SHUT_RD);  // Ends the wait for a query.
  thread_.join();
  close(socket_);
}

void NameServer::Serve() {
  for (;;) {
    char query[512];
    sockaddr peer;
    socklen_t peer_size = sizeof(peer);
    const ssize_t size =
        recvfrom(socket_, query, sizeof(query), 0, &peer, &peer_size);
    if (size <= 0) return;
    ++queries_;
    const std::string answer = Answer(std::string_view(query, size), absent_);
    sendto(socket_, answer.data(), answer.size(), 0, &peer, peer_size);
  }
}

}  // namespace pairingd::client
