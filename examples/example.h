// What the examples share. They treat any error as fatal, by an exception.

#ifndef PAIRINGD_EXAMPLES_EXAMPLE_H_
#define PAIRINGD_EXAMPLES_EXAMPLE_H_

#include <exception>
#include <fstream>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/strip.h"
#include "client/client.h"

namespace pairingd::examples {

template <typename T>
T Value(absl::StatusOr<T> result) {
  if (!result.ok()) {
    throw std::runtime_error(std::string(result.status().message()));
  }
  return *std::move(result);
}

inline std::ifstream Open(const std::string& path) {
  std::ifstream file(path);
  if (!file.is_open()) throw std::runtime_error("cannot read " + path);
  return file;
}

inline std::string FromHex(const std::string& hex) {
  std::string bytes;
  if (!absl::HexStringToBytes(absl::StripPrefix(hex, "0x"), &bytes)) {
    throw std::runtime_error("not hex: " + hex);
  }
  return bytes;
}

// Something to verify. Without a check, its operands had the wrong lengths.
struct Claim {
  std::string name;
  std::optional<v1::CheckRequest> check;
};

// "valid", "invalid", or "refused" with the server's reason for a bad operand.
inline std::string Verdict(const v1::Result& result) {
  if (result.has_error()) return "refused, " + result.error().reason();
  return result.check().equal() ? "valid" : "invalid";
}

// Prints each claim's verdict, and returns whether there are some and all are
// valid. The checks go in one Batch, as public, so that the server can verify
// them together.
inline bool VerifyTogether(const client::Client& client,
                           const std::vector<Claim>& claims) {
  v1::BatchRequest batch;
  for (const auto& [name, check] : claims) {
    if (!check) continue;
    *batch.add_operations() = client::MakeOperation(client::Public(*check));
  }
  const v1::BatchResponse response = Value(client.Batch(batch));
  auto result = response.results().begin();
  bool all_valid = !claims.empty();
  for (const auto& [name, check] : claims) {
    const std::string verdict =
        check ? Verdict(*result++) : "refused, WRONG_LENGTH";
    std::cout << name << ": " << verdict << '\n';
    all_valid &= verdict == "valid";
  }
  return all_valid;
}

// The command line is a server's address, unless it is the default, and one
// more word, called `argument`. The exit status is 0 if `run` returns true, 1
// for false and 2 for an error.
inline int Main(int argc, char** argv, std::string_view argument,
                bool (*run)(const client::Client&, const std::string&)) {
  if (argc != 2 && argc != 3) {
    std::cerr << "usage: " << argv[0] << " [ADDRESS] " << argument << '\n';
    return 2;
  }
  try {
    const client::Client client = Value(
        argc == 3 ? client::Client::Create(argv[1]) : client::Client::Create());
    return run(client, argv[argc - 1]) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 2;
  }
}

}  // namespace pairingd::examples

#endif  // PAIRINGD_EXAMPLES_EXAMPLE_H_
