#include "client/protocols/age/age.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/age/armor.h"
#include "client/protocols/age/header.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/age/syntax.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/refusal.h"
#include "client/status_macros.h"

namespace pairingd::protocols::age {
namespace {

constexpr size_t kNonceBytes = 16;

absl::Status CheckFileKey(const Secret& file_key) {
  if (file_key.size() == kFileKeyBytes) return absl::OkStatus();
  return Refusal(
      "file_key", kMalformed,
      absl::StrCat("has ", file_key.size(), " bytes, not ", kFileKeyBytes));
}

Secret PayloadKey(const Secret& file_key, std::string_view nonce) {
  return Hkdf(nonce, file_key.view(), "payload", kPayloadKeyBytes);
}

// Gives `read` the binary form of a file that is in either.
absl::Status ReadBinary(Source ciphertext,
                        absl::FunctionRef<absl::Status(Reader&)> read) {
  Reader file([&] { return ciphertext(kChunkBytes); });
  ASSIGN_OR_RETURN(const std::string_view start, file.Peek(kIntro.size()));
  return start == kIntro ? read(file) : ReadArmored(file, read);
}

}  // namespace

absl::Status Encrypt(const Secret& file_key, std::span<const Stanza> stanzas,
                     Form form, Source message, Sink ciphertext) {
  RETURN_IF_ERROR(CheckFileKey(file_key));
  ASSIGN_OR_RETURN(const std::string header, FormatHeader(stanzas, file_key));
  const Secret nonce = RandomBytes(kNonceBytes);
  const auto write = [&](Sink file) {
    RETURN_IF_ERROR(file(absl::StrCat(header, nonce.view())));
    return SealPayload(PayloadKey(file_key, nonce.view()), message, file,
                       LastChunk::kNotEmpty);
  };
  return form == Form::kArmored ? WriteArmored(ciphertext, write)
                                : write(ciphertext);
}

absl::Status Decrypt(Unwrap unwrap, Source ciphertext, Sink message) {
  return ReadBinary(ciphertext, [&](Reader& file) -> absl::Status {
    ASSIGN_OR_RETURN(const Header header, ReadHeader(file));
    ASSIGN_OR_RETURN(const Secret file_key, unwrap(header.stanzas));
    RETURN_IF_ERROR(CheckFileKey(file_key));
    if (!header.IsAuthentic(file_key)) {
      return Refusal("ciphertext", kDoesNotDecrypt,
                     "was altered: its header does not match its MAC");
    }
    const auto payload = [&](size_t size) {
      return absl::StatusOr<std::string>(file.Read(size));
    };
    ASSIGN_OR_RETURN(const std::string nonce, payload(kNonceBytes));
    if (nonce.size() < kNonceBytes) {
      return Malformed("is truncated after its header");
    }
    return OpenPayload(PayloadKey(file_key, nonce), payload, message,
                       LastChunk::kNotEmpty);
  });
}

absl::StatusOr<std::vector<Stanza>> ReadStanzas(Source ciphertext) {
  Header header;
  const auto read = [&](Reader& file) -> absl::Status {
    ASSIGN_OR_RETURN(header, ReadHeader(file));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadBinary(ciphertext, read));
  return std::move(header.stanzas);
}

}  // namespace pairingd::protocols::age
