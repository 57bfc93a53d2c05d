// Decrypts an age file for any kind of recipient, given its file key, so that
// age/main.go can run the age project's vectors. It writes each chunk as the
// library releases it.
//
//   open_age FILE_KEY_IN_HEX < FILE

#include <cstddef>
#include <iostream>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/age/age.h"
#include "client/protocols/local/record.h"

int main(int argc, char** argv) {
  namespace protocols = pairingd::protocols;
  if (argc != 2) return 2;
  const absl::Status status = protocols::age::Decrypt(
      [&](std::span<const protocols::age::Stanza>) {
        return protocols::ParseHexField(argv[1]);
      },
      [](size_t size) -> absl::StatusOr<std::string> {
        std::string bytes(size, '\0');
        bytes.resize(std::cin.read(bytes.data(), size).gcount());
        return bytes;
      },
      [](std::string_view bytes) {
        std::cout << bytes;
        return absl::OkStatus();
      });
  std::cerr << status.message();
  return status.ok() ? 0 : 1;
}
