// What needs no server: scalars, digits, records and PEM.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "client/protocols/local/der.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "gtest/gtest.h"
#include "openssl/bio.h"
#include "openssl/pem.h"

namespace pairingd::protocols {
namespace {

TEST(ScalarFieldTest, AgreesWithMachineIntegers) {
  constexpr uint64_t kR = 263;
  const ScalarField field = ScalarField::Create(BigEndian(kR, 2)).value();
  for (uint64_t a = 0; a < 3 * kR; ++a) {
    const uint64_t b = a * a * a;
    const std::string x = BigEndian(a, a < 256 ? 1 : 3);
    const std::string y = BigEndian(b, 20);
    EXPECT_EQ(field.IsUnit(x), a > 0 && a < kR);
    EXPECT_EQ(field.Reduce(y).view(), BigEndian(b % kR, 2));
    EXPECT_EQ(field.Add(x, y).view(), BigEndian((a + b) % kR, 2));
    EXPECT_EQ(field.ReduceToUnit(y).view(), BigEndian(b % (kR - 1) + 1, 2));
    EXPECT_EQ(field.Subtract(x, y).view(),
              BigEndian((a + kR - b % kR) % kR, 2));
    EXPECT_EQ(field.Subtract(y, "").view(), BigEndian(b % kR, 2));
    EXPECT_EQ(field.Multiply(x, y).view(), BigEndian(a * b % kR, 2));
    EXPECT_EQ(field.Multiply(x, field.Invert(x).view()).view(),
              BigEndian(a % kR != 0, 2));
    EXPECT_TRUE(field.IsUnit(field.Random().view()));
  }
  EXPECT_FALSE(ScalarField::Create("").ok());
}

TEST(DigitsTest, AgreeWithAbseil) {
  std::string bytes;
  // Each byte comes at each place in a group of three, and each length occurs.
  for (int i = 0; i <= 3 * 256; bytes.push_back(static_cast<char>(i++))) {
    const std::string hex = absl::BytesToHexString(bytes);
    const std::string base64 =
        absl::StrReplaceAll(absl::Base64Escape(bytes), {{"=", ""}});
    EXPECT_EQ(ToHex(bytes).view(), hex);
    EXPECT_EQ(ToBase64(bytes).view(), base64);
    for (const Decoded& decoded : {FromHex(hex), FromBase64(base64)}) {
      EXPECT_TRUE(decoded.valid);
      EXPECT_EQ(decoded.bytes.view(), bytes);
    }
    EXPECT_EQ(ToLower(bytes).view(), absl::AsciiStrToLower(bytes));
  }
}

TEST(DigitsTest, TakeOnlyTheirAlphabetsAndWholeBytes) {
  for (int c = 0; c < 256; ++c) {
    const std::string byte = BigEndian(c, 1);
    EXPECT_EQ(ParseHexField("0" + byte).ok(),
              absl::ascii_isxdigit(c) && !absl::ascii_isupper(c));
    EXPECT_EQ(FromBase64("A" + byte + "AA").valid,
              absl::ascii_isalnum(c) || c == '+' || c == '/');
    EXPECT_EQ(WithoutSpace(byte).view(), absl::ascii_isspace(c) ? "" : byte);
  }
  EXPECT_FALSE(FromHex("abc").valid);
  EXPECT_FALSE(FromBase64("AAAAA").valid);
}

// The checksum is the start of what sha256sum gives for the rest.
constexpr std::string_view kLine = "pairingd:v1:key:bn254::c0ffee:1f63a9de";

// The last field, or the error.
std::string Parsed(std::string_view text) {
  const auto record = ParseRecord(text, "key", 2);
  return std::string(record.ok() ? record->fields[1].view()
                                 : record.status().message());
}

TEST(RecordTest, IgnoresCaseAndWhiteSpace) {
  EXPECT_EQ(FormatRecord("key", {"bn254", {Secret(), Secret("c0ffee")}}).view(),
            kLine);
  EXPECT_EQ(Parsed(absl::AsciiStrToUpper(kLine)), "c0ffee");
  EXPECT_EQ(Parsed(absl::StrReplaceAll(kLine, {{"f", " f\r\n\t"}})), "c0ffee");
}

TEST(RecordTest, NamesTheCause) {
  const auto changed = [](std::string_view from, std::string_view to) {
    return Parsed(absl::StrReplaceAll(kLine, {{from, to}}));
  };
  EXPECT_EQ(Parsed(" \n"), "is empty");
  EXPECT_EQ(Parsed("c0ffee"), "does not start with \"pairingd:v1:key:\"");
  EXPECT_EQ(changed("v1", "v2"),
            "has the format v2, but this release reads v1");
  EXPECT_EQ(changed("key", "lock"), "is of the kind lock, not key");
  EXPECT_EQ(changed("c0ffee", "c0ffef"), "is damaged: its checksum is wrong");
  EXPECT_EQ(Parsed(std::string(kLine) + "\n" + std::string(kLine)),
            "has more text after its end");
  for (size_t size = kFormatName.size(); size < kLine.size(); ++size) {
    EXPECT_TRUE(Parsed(kLine.substr(0, size)).starts_with("is truncated"));
  }
}

// The valid ones are from section 10 of RFC 4648.
TEST(PemTest, TakesOnlyWellFormedBase64) {
  const auto decoded = [](const std::string& digits) {
    const std::string text =
        "-----BEGIN A-----\n" + digits + "\n-----END A-----\n";
    const auto pem = ParsePem(text);
    return std::string(pem.ok() ? pem->der.view() : pem.status().message());
  };
  EXPECT_EQ(decoded("Zm9vYg=="), "foob");
  EXPECT_EQ(decoded("Zm9vYmE="), "fooba");
  EXPECT_EQ(decoded("Zm9v\r\nYmFy"), "foobar");
  for (const char* digits :
       {"", "Zm9vYg", "Zm9vYg=y", "Zm9vY===", "Zg==YmFy", "Zm9v----",
        "Zm9v?mFy", "Zm9v====", "Zm9vYmE==", "===="}) {
    EXPECT_EQ(decoded(digits), "the base64 of its PEM is damaged") << digits;
  }
}

TEST(PemTest, IsWrittenAsOpenSslDoes) {
  for (size_t size = 1; size <= 100; ++size) {
    const Secret der = RandomBytes(size);
    const std::unique_ptr<BIO, decltype(&BIO_free)> out(BIO_new(BIO_s_mem()),
                                                        BIO_free);
    ASSERT_GT(PEM_write_bio(out.get(), "A", "", Unsigned(der.view()), size), 0);
    char* text = nullptr;
    const size_t length = BIO_get_mem_data(out.get(), &text);
    EXPECT_EQ(FormatPem("A", der.view()).view(),
              std::string_view(text, length));
    EXPECT_EQ(ParsePem({text, length}).value().der.view(), der.view());
  }
}

}  // namespace
}  // namespace pairingd::protocols
