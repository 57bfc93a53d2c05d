// The readers of stored keys, signatures and proofs. An input is the text.

#include "client/protocols/local/record.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "tests/fuzz/stored_files.h"
#include "tests/fuzz/target.h"

namespace pairingd::fuzz {
namespace {

using protocols::BlsKind;
using protocols::Secret;

std::string Normalized(std::string_view text) {
  std::string line = absl::AsciiStrToLower(text);
  std::erase_if(line, absl::ascii_isspace);
  return line;
}

// With a checksum that matches, which no fuzzer would find.
std::string Resealed(std::string_view text) {
  std::string line = Normalized(text);
  line.erase(line.rfind(':') + 1);
  return line +
         absl::BytesToHexString(protocols::Sha256({line}).view().substr(0, 4));
}

// A record is written again as it was read. An error quotes no long field.
template <typename Parsed, typename Format>
bool Accepts(std::string_view text, const absl::StatusOr<Parsed>& parsed,
             Format format) {
  const std::string line = Normalized(text);
  if (parsed.ok()) {
    ABSL_CHECK_EQ(Secret(format(*parsed)).view(), line);
    return true;
  }
  ABSL_CHECK(absl::IsInvalidArgument(parsed.status()));
  const std::string_view message = parsed.status().message();
  for (size_t i = 0, run = 0; i < message.size(); ++i) {
    run = absl::ascii_isxdigit(message[i]) ? run + 1 : 0;
    ABSL_CHECK_LT(run, 16) << message;
  }
  return false;
}

// At most one reader takes the text.
bool Read(std::string_view text) {
  const auto format_key = [](const auto& key) {
    return protocols::FormatKey(key);
  };
  int readers = Accepts(text, protocols::ParseIbePublicKey(text), format_key) +
                Accepts(text, protocols::ParseIbeMasterKey(text), format_key) +
                Accepts(text, protocols::ParseIbePrivateKey(text), format_key);
  for (const BlsKind kind : {BlsKind::kSecretKey, BlsKind::kPublicKey,
                             BlsKind::kSignature, BlsKind::kProof}) {
    readers += Accepts(
        text, protocols::ParseBlsRecord(kind, text), [&](const auto& record) {
          return FormatBlsRecord(kind, record.suite, record.bytes.view());
        });
  }
  ABSL_CHECK_LE(readers, protocols::IsRecord(text) ? 1 : 0);
  return readers == 1;
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const auto& [name, contents] : StoredFiles()) seeds.push_back(contents);
  return seeds;
}

bool Run(std::string_view input) {
  const bool accepted = Read(input);
  const std::string resealed = Resealed(input);
  Read(resealed);
  ABSL_CHECK(!accepted || resealed == Normalized(input));
  return accepted;
}

}  // namespace pairingd::fuzz
