#include "tests/support/metrics.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pairingd::test {

absl::StatusOr<Metrics> Metrics::Scrape(std::string_view address) {
  uint16_t port = 0;
  if (!absl::ConsumePrefix(&address, "127.0.0.1:") ||
      !absl::SimpleAtoi(address, &port)) {
    return absl::InvalidArgumentError("the address is not 127.0.0.1:PORT");
  }
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connection < 0) return absl::ErrnoToStatus(errno, "socket");
  const absl::Cleanup closer = [connection] { close(connection); };

  const timeval timeout = {.tv_sec = 30};
  const sockaddr_in peer = {.sin_family = AF_INET,
                            .sin_port = htons(port),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  // HTTP/1.0 has no chunks, and ends the reply by closing the connection.
  constexpr std::string_view kRequest = "GET /metrics HTTP/1.0\r\n\r\n";
  if (setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout,
                 sizeof(timeout)) != 0 ||
      connect(connection, reinterpret_cast<const sockaddr*>(&peer),
              sizeof(peer)) != 0 ||
      send(connection, kRequest.data(), kRequest.size(), MSG_NOSIGNAL) < 0) {
    return absl::ErrnoToStatus(errno, "cannot ask for the metrics");
  }
  std::string reply;
  std::array<char, 4096> block;
  while (const ssize_t size = read(connection, block.data(), block.size())) {
    if (size < 0) return absl::ErrnoToStatus(errno, "cannot read the metrics");
    reply.append(block.data(), size);
  }
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(reply, absl::MaxSplits("\r\n\r\n", 1));
  if (!absl::StrContains(parts.first, " 200 OK")) {
    return absl::UnavailableError(parts.first);
  }
  return Metrics(parts.second);
}

double Metrics::Sum(std::string_view name,
                    const std::vector<std::string_view>& labels) const {
  std::optional<double> sum;
  for (const std::string_view line : absl::StrSplit(text_, '\n')) {
    const auto has = [&](std::string_view label) {
      return absl::StrContains(line, label);
    };
    if (line.substr(0, line.find_first_of("{ ")) != name ||
        !std::ranges::all_of(labels, has)) {
      continue;
    }
    double value = 0;
    ABSL_CHECK(absl::SimpleAtod(line.substr(line.rfind(' ')), &value)) << line;
    sum = sum.value_or(0) + value;
  }
  return sum.value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace pairingd::test
