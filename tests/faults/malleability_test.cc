// Second spellings of a valid operand. One that gets in lets anyone turn a
// signature or a proof into another.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/faults/fixture.h"
#include "tests/faults/form.h"

namespace pairingd::test {
namespace {

using Strings = std::vector<std::string>;

std::string Flipped(std::string bytes, size_t position, int bits) {
  bytes[position] = static_cast<char>(bytes[position] ^ bits);
  return bytes;
}

TEST_P(FaultTest, UnreducedCoordinates) {
  const auto test = [&](const Form& form, std::string_view reason) {
    Strings aliases;
    // The identity, and then elements until each coefficient has had an alias.
    std::vector<bool> done(form.Count(Sample(form)));
    for (int k = 0; done != std::vector(done.size(), true); ++k) {
      ASSERT_LT(k, 100) << form.name();
      const std::string good = Sample(form, k);
      // The cache holds the element when its alias arrives.
      const Case cached = Cached(FixedBoth(Answers("", form.Echo(good), good)));
      ExpectInBatch(engine(), {cached});
      for (size_t i = 0; i < form.Count(good); ++i) {
        if (done[i]) continue;
        for (const std::string& alias : field_.Aliases(form.Get(good, i))) {
          aliases.push_back(form.With(good, i, alias));
          done[i] = k > 0;
        }
      }
    }
    ExpectRefused(form, aliases, reason);
  };
  for (const Form& form : PointForm::All(vectors_)) {
    test(form, "POINT_MALFORMED");
  }
  for (const Form& form : ValueForm::All(vectors_)) {
    test(form, "VALUE_MALFORMED");
  }
}

TEST_P(FaultTest, EveryFlagOnAFinitePoint) {
  for (const PointForm& form : PointForm::All(vectors_)) {
    const std::string good = Sample(form);
    // The flags are a coordinate's top bits, or else a byte of their own.
    const int flags = FlagBits(vectors_);
    const int lowest = flags == 0 ? 1 : flags & -flags;
    Strings points;
    for (int bits = lowest; bits < 256; bits += lowest) {
      points.push_back(
          Flipped(good, form.arkworks() ? good.size() - 1 : 0, bits));
    }
    if (form.compressed()) {
      // The sign is the lowest flag, but arkworks's is the top bit.
      if (form.arkworks()) points[0].swap(points[0x80 / lowest - 1]);
      const v1::Term term =
          client::MakeTerm(client::EncodedPoint(good, form.encoding()));
      ExpectInBatch(engine(), {Answers("the other sign",
                                       form.Sum({client::Negated(term)}),
                                       points.front())});
      // tz2-103 has a second flag, which picks the point's image under the
      // automorphism (x, y) -> (x + 1, y + x).
      points.erase(points.begin(),
                   points.begin() + (suite() == "tz2-103" ? 3 : 1));
    }
    ExpectRefused(form, points, kAnyPointReason);
  }
}

TEST_P(FaultTest, JunkInTheIdentity) {
  for (const PointForm& form : PointForm::All(vectors_)) {
    const std::string good = Sample(form);
    const std::string identity = Sample(form, 0);
    const size_t flagged = form.arkworks() ? good.size() - 1 : 0;
    Strings points = {good, identity + '\0', identity + good.substr(1)};
    points[0][flagged] = identity[flagged];
    std::erase(points, good);
    for (size_t i = 0; i < identity.size(); ++i) {
      for (int bit = 0; bit < 8; ++bit) {
        // Every bit of the byte with the flags, and one of each other.
        if (i != flagged && i % 8 != bit) continue;
        points.push_back(Flipped(identity, i, 1 << bit));
      }
    }
    if (identity.size() == 1) points.emplace_back(good.size(), '\0');
    ExpectRefused(form, points, kAnyPointReason);
  }
}

TEST_P(FaultTest, JunkAboveACoordinate) {
  for (const PointForm& form : PointForm::All(vectors_)) {
    const std::string good = Sample(form);
    const size_t count = form.Count(good);
    Strings points;
    // No element starts with ff, and only one may carry flags.
    const size_t flagged = form.arkworks() ? count - 1 : 0;
    for (size_t i = 0; i < count; ++i) {
      std::string element = form.Get(good, i);
      element[0] = '\xff';
      points.push_back(form.With(good, i, element));
      for (const int flag : {0x80, 0x40, 0x20}) {
        if (i == flagged || (flag & FlagBits(vectors_)) == 0) continue;
        points.push_back(
            form.With(good, i, Flipped(form.Get(good, i), 0, flag)));
      }
    }
    if (form.encoding() == v1::POINT_ENCODING_EIP2537) {
      for (size_t i = 0; i < good.size(); ++i) {
        if (i % 64 < 16) points.push_back(Flipped(good, i, 1 << i % 8));
      }
    }
    ExpectRefused(form, points, "POINT_MALFORMED");
  }
}

}  // namespace
}  // namespace pairingd::test
