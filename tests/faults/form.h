// One encoding of one of a suite's groups, and the requests that read it.

#ifndef PAIRINGD_TESTS_FAULTS_FORM_H_
#define PAIRINGD_TESTS_FAULTS_FORM_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

// A form must not outlive its suite. Its requests allow the identity, so that
// an operand taken for the identity is not refused for that.
class Form {
 public:
  virtual ~Form() = default;

  const std::string& name() const { return name_; }

  // Answers with [k] times the group's generator, in this form.
  virtual v1::Operation Multiple(std::string_view k) const = 0;
  // Reads `bytes`, and answers with them again if they are valid.
  virtual v1::Operation Echo(std::string_view bytes) const = 0;
  // Requests whose answers do not depend on the operand, so that its check is
  // tempting to skip: it cancels, or meets the identity or a zero exponent.
  virtual std::vector<v1::Operation> IdleUses(std::string_view bytes) const = 0;

  // Of the base field's elements in a string.
  virtual size_t Count(std::string_view bytes) const = 0;
  virtual std::string Get(std::string_view bytes, size_t i) const = 0;
  virtual std::string With(std::string bytes, size_t i,
                           std::string element) const = 0;

 protected:
  Form(const SuiteVectors& suite, std::string name);

  const SuiteVectors& suite_;
  const size_t field_bytes_;

 private:
  const std::string name_;
};

class PointForm : public Form {
 public:
  PointForm(const SuiteVectors& suite, v1::Group group,
            v1::PointEncoding encoding);

  // Of G1, and of G2 unless it is the same group.
  static std::vector<PointForm> All(const SuiteVectors& suite);

  v1::Group group() const { return group_; }
  v1::PointEncoding encoding() const { return encoding_; }
  bool compressed() const { return IsCompressed(encoding_); }
  bool arkworks() const { return IsArkworks(encoding_); }

  // Of a point over F_p, given x and then y. A compressed one may lose its
  // sign.
  std::string FromCoordinates(std::string_view xy) const;

  v1::Operation Sum(std::vector<v1::Term> terms) const;

  v1::Operation Multiple(std::string_view k) const override;
  v1::Operation Echo(std::string_view bytes) const override;
  std::vector<v1::Operation> IdleUses(std::string_view bytes) const override;
  size_t Count(std::string_view bytes) const override;
  std::string Get(std::string_view bytes, size_t i) const override;
  std::string With(std::string bytes, size_t i,
                   std::string element) const override;

 private:
  size_t Stride() const;
  size_t Offset(std::string_view bytes, size_t i) const;

  const v1::Group group_;
  const v1::PointEncoding encoding_;
};

class ValueForm : public Form {
 public:
  ValueForm(const SuiteVectors& suite, v1::Encoding encoding);

  static std::vector<ValueForm> All(const SuiteVectors& suite);

  v1::Encoding encoding() const { return encoding_; }

  v1::Operation Product(std::vector<v1::Factor> factors) const;

  v1::Operation Multiple(std::string_view k) const override;
  v1::Operation Echo(std::string_view bytes) const override;
  std::vector<v1::Operation> IdleUses(std::string_view bytes) const override;
  size_t Count(std::string_view bytes) const override;
  std::string Get(std::string_view bytes, size_t i) const override;
  std::string With(std::string bytes, size_t i,
                   std::string element) const override;

 private:
  // Between this form's byte order and big-endian.
  std::string Reordered(std::string element) const;

  const v1::Encoding encoding_;
};

// The request as an operation that allows the identity and unreduced scalars.
template <typename Request>
v1::Operation Lenient(Request request) {
  request.mutable_allow()->set_identity(true);
  request.mutable_allow()->set_unreduced_scalars(true);
  return client::MakeOperation(request);
}

// The case in which a Pair, Product or Multiply answers with `bytes`.
Case Answers(std::string name, const v1::Operation& operation,
             std::string_view bytes);
// The point or value that a Product or Multiply answered with.
std::string BytesOf(const v1::Result& result);

inline constexpr std::string_view kZero("\0", 1);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_FAULTS_FORM_H_
