#include "client/protocols/hybrid.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/errors.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/refusal.h"
#include "client/status_macros.h"
#include "net/read_file.h"

namespace pairingd::protocols {
namespace {

constexpr std::string_view kKind = "ibe-ciphertext";
constexpr std::string_view kOperand = "ciphertext";
constexpr size_t kFingerprintBytes = 8;

std::string FirstLine(const IbePublicKey& key) {
  const Secret digest = Sha256({FormatKey(key)});
  return absl::StrCat(kFormatName, ":", kFormatVersion, ":", kKind, ":",
                      key.suite, ":", SchemeName(key.scheme), ":",
                      ToHex(digest.view().substr(0, kFingerprintBytes)).view(),
                      "\n");
}

// Says how `start`, which should be the FirstLine of `key`, differs from it.
absl::Status WrongFirstLine(std::string_view start, const IbePublicKey& key) {
  const auto malformed = [](std::string_view cause) {
    return Refusal(kOperand, kMalformed, cause);
  };
  const auto mismatch = [](std::string_view theirs, std::string_view ours) {
    return Refusal(
        kOperand, kMismatch,
        absl::StrCat("is for ", theirs, ", but the private key is for ", ours));
  };
  const std::string line = FirstLine(key);
  if (start.empty()) return malformed("is empty");
  if (line.starts_with(start)) return malformed("is truncated");
  if (net::HasByteOrderMark(start) ||
      (start.size() == line.size() && start.ends_with('\r'))) {
    return malformed("was converted as text; copy it as a binary file");
  }
  const std::vector<std::string_view> parts = absl::StrSplit(start, ':');
  if (const absl::Status status = CheckKind(parts, kKind); !status.ok()) {
    return malformed(status.message());
  }
  if (parts.size() != 6) return malformed("is truncated or damaged");
  if (parts[3] != key.suite) return mismatch(parts[3], key.suite);
  for (const IbeScheme scheme :
       {IbeScheme::kBonehFranklin, IbeScheme::kSakaiKasahara}) {
    if (scheme != key.scheme && parts[4] == SchemeName(scheme)) {
      return mismatch(absl::StrCat("the scheme ", parts[4]),
                      SchemeName(key.scheme));
    }
  }
  return Refusal(kOperand, kMismatch,
                 "is under another master key than the private key, or was "
                 "altered");
}

// `header` is all that precedes the payload.
Secret PayloadKey(const Secret& file_key, std::string_view header) {
  return Hkdf(header, file_key.view(), "payload", kPayloadKeyBytes);
}

}  // namespace

absl::Status Encrypt(const Ibe& ibe, const IbePublicKey& public_key,
                     std::string_view identity, Source message,
                     Sink ciphertext) {
  const Secret file_key = RandomBytes(Ibe::kKeyBytes);
  ASSIGN_OR_RETURN(const std::string wrapped,
                   ibe.WrapKey(public_key, identity, file_key));
  const std::string header = FirstLine(public_key) + wrapped;
  RETURN_IF_ERROR(ciphertext(header));
  return SealPayload(PayloadKey(file_key, header), message, ciphertext);
}

absl::Status Decrypt(const Ibe& ibe, const IbePrivateKey& private_key,
                     Source ciphertext, Sink message) {
  const IbePublicKey& public_key = private_key.public_key;
  const std::string line = FirstLine(public_key);
  ASSIGN_OR_RETURN(const std::string start, ciphertext(line.size()));
  if (start != line) return WrongFirstLine(start, public_key);

  const size_t size = ibe.WrappedBytes(public_key);
  ASSIGN_OR_RETURN(const std::string wrapped, ciphertext(size));
  if (wrapped.size() < size) {
    return Refusal(kOperand, kMalformed, "is truncated");
  }
  const absl::StatusOr<Secret> file_key = ibe.UnwrapKey(private_key, wrapped);
  if (client::ErrorField(file_key.status()) == "wrapped") {
    return client::ErrorReason(file_key.status()) == kDoesNotDecrypt
               ? Renamed(file_key.status(), kOperand)
               : Refusal(kOperand, kDoesNotDecrypt,
                         "was altered: its point is not valid");
  }
  RETURN_IF_ERROR(file_key.status());
  return OpenPayload(PayloadKey(*file_key, line + wrapped), ciphertext,
                     message);
}

absl::StatusOr<std::string> Encrypt(const Ibe& ibe,
                                    const IbePublicKey& public_key,
                                    std::string_view identity,
                                    std::string_view message) {
  return InMemory(message, [&](Source source, Sink sink) {
    return Encrypt(ibe, public_key, identity, source, sink);
  });
}

absl::StatusOr<std::string> Decrypt(const Ibe& ibe,
                                    const IbePrivateKey& private_key,
                                    std::string_view ciphertext) {
  return InMemory(ciphertext, [&](Source source, Sink sink) {
    return Decrypt(ibe, private_key, source, sink);
  });
}

}  // namespace pairingd::protocols
