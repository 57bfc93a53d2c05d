// tests/interop checks this package against the age project's own vectors.

#include "client/protocols/age/age.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::protocols::age {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Secret FileKey() { return Secret(std::string(kFileKeyBytes, 'k')); }

absl::StatusOr<std::string> Seal(std::string_view message,
                                 Form form = Form::kBinary,
                                 const std::vector<Stanza>& stanzas = {
                                     {{"type", "argument"}, "body"}}) {
  return InMemory(message, [&](Source source, Sink sink) {
    return Encrypt(FileKey(), stanzas, form, source, sink);
  });
}

// The message, or else the error's.
std::string Open(std::string_view file) {
  const absl::StatusOr<std::string> message =
      InMemory(file, [](Source source, Sink sink) {
        return Decrypt([](std::span<const Stanza>) { return FileKey(); },
                       source, sink);
      });
  return message.value_or(std::string(message.status().message()));
}

TEST(AgeTest, OnlyAnEmptyMessageHasAnEmptyChunk) {
  const size_t header = Seal("")->size() - kTagBytes;
  const size_t cases[][2] = {{0, 1},
                             {1, 1},
                             {kChunkBytes - 1, 1},
                             {kChunkBytes, 1},
                             {kChunkBytes + 1, 2},
                             {3 * kChunkBytes, 3}};
  for (const auto& [size, chunks] : cases) {
    const std::string message(RandomBytes(size).view());
    EXPECT_EQ(Seal(message)->size(), header + size + chunks * kTagBytes);
    for (const Form form : {Form::kBinary, Form::kArmored}) {
      EXPECT_TRUE(Open(*Seal(message, form)) == message) << size;
    }
  }
}

TEST(AgeTest, RefusesChunksThatAreDroppedOrAdded) {
  const std::string file = *Seal(std::string(2 * kChunkBytes, 'a'));
  EXPECT_EQ(Open(file.substr(0, file.size() - kChunkBytes - kTagBytes)),
            "ciphertext: is truncated");
  EXPECT_EQ(Open(file + "\n"), "ciphertext: goes on after its end");
}

TEST(AgeTest, BodiesAndArmorEndAtAnyColumn) {
  for (size_t size = 0; size <= 100; ++size) {
    const std::string bytes(size, '\xfb');
    const std::vector<Stanza> stanzas = {{{"first"}, bytes}, {{"!", "~"}, ""}};
    const std::string file = *Seal("hello", Form::kArmored, stanzas);
    EXPECT_EQ(Open(file), "hello");
    const auto read = [&](Source source, Sink) {
      EXPECT_EQ(ReadStanzas(source).value(), stanzas);
      return absl::OkStatus();
    };
    EXPECT_TRUE(InMemory(file, read).ok());
  }
}

TEST(AgeTest, RefusesEveryAlteredBitAndEveryPrefix) {
  for (const Form form : {Form::kBinary, Form::kArmored}) {
    std::string file = *Seal("hello", form);
    // White space after armor means nothing.
    if (form == Form::kArmored) file.pop_back();
    ASSERT_EQ(Open(file), "hello");
    for (size_t i = 0; i < file.size(); ++i) {
      EXPECT_THAT(Open(file.substr(0, i)), StartsWith("ciphertext: ")) << i;
      for (int bit = 0; bit < 8; ++bit) {
        std::string altered = file;
        altered[i] = static_cast<char>(altered[i] ^ 1 << bit);
        EXPECT_THAT(Open(altered), StartsWith("ciphertext: ")) << i;
      }
    }
  }
}

TEST(AgeTest, TakesArmorAsEditorsSaveIt) {
  const std::string message(3 * kChunkBytes, 'a');
  const std::string file = *Seal(message, Form::kArmored);
  const std::string crlf = absl::StrReplaceAll(file, {{"\n", "\r\n"}});
  std::string utf16 = "\xff\xfe";
  for (const char c : crlf) utf16 += {c, '\0'};
  for (const std::string& text :
       {crlf, "\xef\xbb\xbf" + file, utf16, "\n \t\r\n" + file + " \n\n"}) {
    EXPECT_TRUE(Open(text) == message);
  }
}

TEST(AgeTest, NamesTheCause) {
  const std::string file = *Seal("hello");
  const std::string armor = *Seal("hello", Form::kArmored);
  const auto with = [](std::string text, std::string_view from,
                       std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
  };
  const std::string cases[][2] = {
      {"", "is empty"},
      {"hello", "is not an age file"},
      {"Dear Bob,\n" + armor, "is not an age file"},
      {"\xef\xbb\xbf" + file, "was converted as text"},
      {with(file, "\n", "\r\n"), "was converted as text"},
      {with(file, "v1", "v2"), "another version"},
      {with(file, "argument", "arguments"), "does not match its MAC"},
      {with(file, " argument", "  argument"), "empty or unprintable"},
      {with(file, "Ym9keQ", "Ym9keQ=="), "line 3 of its header"},
      {with(file, "Ym9keQ", "Ym9keR"), "line 3 of its header"},
      {with(file, "-> type argument\nYm9keQ\n", ""), "has no recipient"},
      {with(file, "---", "-> scrypt\n\n---"), "scrypt stanza beside another"},
      {with(file, "type", std::string(kMaxHeaderMebibytes << 20, 'a')),
       "header of over 2 MiB"},
      {with(armor, "\n", " \n"), "must end in LF or CRLF"},
      {with(armor, "YWdl", "YWdl\n"), "line 3 of its armor"},
      {with(armor, "YWdl", "> YWdl"), "line 2 of its armor"},
      {armor.substr(0, armor.find("-----END")), "has no END line"},
      {armor.substr(0, armor.find("YWdl") + 50), "is truncated"},
      {armor + armor, "text after the END line"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(Open(text), HasSubstr(cause));
  }
}

TEST(AgeTest, WritesNoStanzaThatWouldNotReadBack) {
  for (const Stanza& stanza : {Stanza{}, Stanza{.arguments = {"a b"}},
                               Stanza{.arguments = {"a", "\n"}}}) {
    EXPECT_THAT(Seal("", Form::kBinary, {stanza}).status().message(),
                StartsWith("stanzas: "));
  }
}

}  // namespace
}  // namespace pairingd::protocols::age
