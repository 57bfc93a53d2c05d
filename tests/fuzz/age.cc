// The readers of an age file's armor and header, and of its tlock stanzas. An
// input is the file.

#include "client/protocols/age/age.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/errors.h"
#include "client/protocols/age/armor.h"
#include "client/protocols/age/header.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/timelock.h"
#include "net/read_file.h"
#include "tests/fuzz/stored_files.h"
#include "tests/fuzz/target.h"

namespace pairingd::fuzz {
namespace {

namespace age = protocols::age;
using protocols::InMemory;
using protocols::Sink;
using protocols::Source;

// In base64, and with the line feed.
constexpr size_t kMacCharacters = 44;

std::string Armor(std::string_view bytes) {
  return *InMemory("", [&](Source, Sink file) {
    return age::WriteArmored(file, [&](Sink sink) { return sink(bytes); });
  });
}

// It arrives a few bytes at a time, so that lines span pieces.
age::Reader ReaderOf(Source source) {
  return age::Reader([source] { return source(7); });
}

absl::StatusOr<std::string> Unarmor(std::string_view text) {
  return InMemory(text, [&](Source source, Sink sink) {
    age::Reader file = ReaderOf(source);
    return age::ReadArmored(file, [&](age::Reader& inside) {
      const absl::StatusOr<std::string_view> all = inside.Read(text.size());
      return all.ok() ? sink(*all) : all.status();
    });
  });
}

// The header as it is written again, under some file key.
absl::StatusOr<std::string> Rewritten(std::string_view file) {
  return InMemory(file, [](Source source, Sink sink) {
    const auto stanzas = age::ReadStanzas(source);
    if (!stanzas.ok()) return stanzas.status();
    return sink(
        age::FormatHeader(*stanzas, protocols::Secret(age::kFileKeyBytes))
            .value());
  });
}

// A refusal blames the file, and cannot send commands to a terminal.
void CheckError(const absl::Status& status) {
  if (status.ok()) return;
  ABSL_CHECK(absl::IsInvalidArgument(status));
  ABSL_CHECK_EQ(client::ErrorField(status), "ciphertext");
  ABSL_CHECK(std::ranges::all_of(status.message(), absl::ascii_isprint));
}

// Armor has one spelling, apart from its white space and its text encoding.
void CheckArmor(std::string_view input) {
  ABSL_CHECK(Unarmor(Armor(input)).value() == input);
  const absl::StatusOr<std::string> bytes = Unarmor(input);
  CheckError(bytes.status());
  if (!bytes.ok()) return;
  const std::string text = net::ToText(std::string(input)).value();
  ABSL_CHECK_EQ(
      absl::StrReplaceAll(absl::StripAsciiWhitespace(text), {{"\r\n", "\n"}}) +
          "\n",
      Armor(*bytes));
}

}  // namespace

std::vector<std::string> Seeds() {
  const auto files = StoredFiles();
  const std::string& binary = files.at("timelock.binary.tle");
  const std::string& armored = files.at("timelock.armored.tle");
  const std::string others =
      "v1\n-> X25519 a\n\n-> ! ~\n" + std::string(64, 'A') + "\n\n";
  return {binary,
          armored,
          absl::StrReplaceAll(binary, {{"v1\n", others}}),
          absl::StrReplaceAll(binary, {{"v1\n", "v1\n-> scrypt\n\n"}}),
          "\xef\xbb\xbf\n" + absl::StrReplaceAll(armored, {{"\n", "\r\n"}}),
          binary.substr(0, 100)};
}

bool Run(std::string_view input) {
  CheckArmor(input);
  CheckError(InMemory(input, [](Source source, Sink) {
               return protocols::ReadTimelockStanzas(source).status();
             }).status());

  const absl::StatusOr<std::string> header = Rewritten(input);
  CheckError(header.status());
  if (!header.ok()) return false;
  // A header has one spelling, and means the same inside armor.
  if (input.starts_with("age")) {
    ABSL_CHECK(
        input.starts_with(header->substr(0, header->size() - kMacCharacters)));
    ABSL_CHECK(Rewritten(Armor(input)) == header);
  }
  return true;
}

}  // namespace pairingd::fuzz
