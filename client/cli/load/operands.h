// Turns questions into operations, and finds their answers by another route.
//
// With P_i = [s_i]g1 and Q_i = [s_i]g2 for seeded scalars s_i, a base is
// e(P_row, Q_column) for a cell of a square grid. So a million bases take only
// a few thousand points, and every answer follows from bilinearity.
//
// Among signatures, base i is the key P_i with its signature in G2. Among sums,
// it is the list of points that starts at P_i.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_OPERANDS_H_
#define PAIRINGD_CLIENT_CLI_LOAD_OPERANDS_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/questions.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/load/service.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {

// Thread-safe.
class Operands {
 public:
  // Has the server compute the points.
  static absl::StatusOr<Operands> Fetch(const client::Client& client,
                                        const std::string& suite,
                                        const Plan& plan);

  const SuiteFacts& facts() const { return facts_; }

  v1::Operation OperationFor(const Question& question) const;

  // Moves the exponent onto the curve, and bypasses the cache: a blinding by x
  // is e([x]P_row, Q_column), and a pairing is e([s_column]P_row, g2). A sum of
  // [x_i]P_i is the one multiple of g1 by the sum of x_i s_i.
  absl::StatusOr<std::vector<std::string>> Recompute(
      const client::Client& client, const std::vector<Sample>& samples) const;

 private:
  Operands(std::string suite, Plan plan)
      : suite_(std::move(suite)), plan_(std::move(plan)) {}

  absl::Status Learn(const v1::ListSuitesResponse& list);
  absl::Status FetchPoints(const client::Client& client);
  // Each scalar times the point that `point_of` gives for its index.
  absl::StatusOr<std::vector<std::string>> Multiples(
      const client::Client& client, v1::Group group,
      absl::FunctionRef<v1::Point(int)> point_of) const;

  // Rows and columns have different scalars.
  int Row(const Question& question) const { return question.base % side_; }
  int Column(const Question& question) const {
    return side_ + question.base / side_;
  }
  std::string Exponent(const Question& question, int index) const;
  v1::Base Base(int g1, int g2, Workload kind) const;
  v1::Point Message(int base) const;
  v1::CheckRequest SignatureCheck(const Question& question) const;
  v1::MultiplyRequest Sum(const Question& question) const;
  absl::StatusOr<std::vector<std::string>> RecomputeSums(
      const client::Client& client, const std::vector<Sample>& samples) const;

  std::string suite_;
  Plan plan_;
  SuiteFacts facts_;
  v1::Encoding encoding_ = v1::ENCODING_UNSPECIFIED;
  std::string order_;
  int side_ = 1;
  std::vector<std::string> scalars_;
  std::vector<std::string> g1_;
  // The Q_i, or the signatures.
  std::vector<std::string> g2_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_OPERANDS_H_
