// The readers of stored keys, signatures and proofs, and of SM9's DER and PEM.
// An input is the file.

#include "client/protocols/local/record.h"

#include <cstddef>
#include <optional>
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
#include "client/protocols/local/der.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/sm9_formats.h"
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

// An error quotes no long field.
void CheckRefusal(const absl::Status& status) {
  ABSL_CHECK(absl::IsInvalidArgument(status));
  const std::string_view message = status.message();
  for (size_t i = 0, run = 0; i < message.size(); ++i) {
    run = absl::ascii_isxdigit(message[i]) ? run + 1 : 0;
    ABSL_CHECK_LT(run, 16) << message;
  }
}

// What is accepted is written again as `expected`.
template <typename Parsed, typename Format>
bool Accepts(std::string_view expected, const absl::StatusOr<Parsed>& parsed,
             Format format) {
  if (parsed.ok()) {
    ABSL_CHECK_EQ(Secret(format(*parsed)).view(), expected);
  } else {
    CheckRefusal(parsed.status());
  }
  return parsed.ok();
}

// A key has several forms, and is the same once it has been written and read.
template <typename Parse>
bool AcceptsSm9Key(std::string_view bytes, Parse parse) {
  const auto key = parse(bytes);
  if (!key.ok()) {
    CheckRefusal(key.status());
    return false;
  }
  const Secret pem(protocols::FormatKey(*key));
  ABSL_CHECK(Accepts(pem.view(), parse(pem.view()), [](const auto& again) {
    return protocols::FormatKey(again);
  }));
  return true;
}

// A signature, a wrap and a ciphertext each have only one form.
bool ReadSm9(std::string_view bytes) {
  constexpr auto kDer = protocols::Sm9Layout::kDer;
  int readers =
      Accepts(bytes, protocols::ParseSm9Signature(bytes),
              protocols::FormatSm9Signature) +
      Accepts(bytes, protocols::ParseSm9Wrap(bytes), protocols::FormatSm9Wrap) +
      Accepts(
          bytes, protocols::ParseSm9Ciphertext(bytes, kDer),
          [](const auto& parts) { return FormatSm9Ciphertext(parts, kDer); }) +
      AcceptsSm9Key(bytes, protocols::ParseSm9PublicKey);
  // With this, a bare secret is read too.
  const protocols::Sm9PublicKey some_key = {.point = std::string(129, '\4')};
  for (const auto& given : {std::optional(some_key), {}}) {
    readers += AcceptsSm9Key(bytes, [&](std::string_view key) {
      return protocols::ParseSm9MasterKey(key, given);
    });
    readers += AcceptsSm9Key(bytes, [&](std::string_view key) {
      return protocols::ParseSm9PrivateKey(key, given);
    });
  }
  return readers > 0;
}

// At most one reader takes the text.
bool Read(std::string_view text) {
  const std::string line = Normalized(text);
  const auto format_key = [](const auto& key) {
    return protocols::FormatKey(key);
  };
  int readers = Accepts(line, protocols::ParseIbePublicKey(text), format_key) +
                Accepts(line, protocols::ParseIbeMasterKey(text), format_key) +
                Accepts(line, protocols::ParseIbePrivateKey(text), format_key);
  for (const BlsKind kind : {BlsKind::kSecretKey, BlsKind::kPublicKey,
                             BlsKind::kSignature, BlsKind::kProof}) {
    readers += Accepts(
        line, protocols::ParseBlsRecord(kind, text), [&](const auto& record) {
          return FormatBlsRecord(kind, record.suite, record.bytes.view(),
                                 record.options);
        });
  }
  ABSL_CHECK_LE(readers, protocols::IsRecord(text) ? 1 : 0);
  return readers == 1;
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const auto& [name, contents] : StoredFiles()) {
    seeds.push_back(contents);
    if (const auto pem = protocols::ParsePem(contents); pem.ok()) {
      seeds.emplace_back(pem->der.view());
    }
  }
  return seeds;
}

bool Run(std::string_view input) {
  const bool accepted = Read(input);
  const std::string resealed = Resealed(input);
  Read(resealed);
  ABSL_CHECK(!accepted || resealed == Normalized(input));
  return ReadSm9(input) || accepted;
}

}  // namespace pairingd::fuzz
