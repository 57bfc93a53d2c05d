#include "client/cli/calls/operations.h"

#include <cstddef>
#include <future>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/calls/operands.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/number.h"
#include "client/client.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

template <typename Request>
v1::Operation Finish(Request request, const Arguments& arguments) {
  request.mutable_allow()->set_identity(arguments.allow_identity);
  request.mutable_allow()->set_unreduced_scalars(
      arguments.allow_unreduced_scalars);
  if constexpr (requires { request.public_operands(); }) {
    request.set_public_operands(arguments.public_operands);
  }
  return client::MakeOperation(std::move(request));
}

absl::StatusOr<v1::Operation> Pair(const Arguments& arguments,
                                   OperandReader& reader) {
  if (arguments.g1.size() != 1 || arguments.g2.size() != 1) {
    return absl::InvalidArgumentError("pair takes one --g1 and one --g2");
  }
  v1::PairRequest request;
  request.set_suite(arguments.suite);
  request.set_encoding(reader.ValueEncoding());
  request.set_cache(reader.Cache());
  *request.mutable_g1() =
      reader.Point({arguments.g1[0], "--g1", "g1"}, v1::GROUP_G1);
  *request.mutable_g2() =
      reader.Point({arguments.g2[0], "--g2", "g2"}, v1::GROUP_G2);
  return Finish(std::move(request), arguments);
}

absl::StatusOr<v1::Operation> Blind(const Arguments& arguments,
                                    OperandReader& reader) {
  const size_t points = arguments.value.has_value() ? 0 : 1;
  if (arguments.g1.size() != points || arguments.g2.size() != points) {
    return absl::InvalidArgumentError(
        "blind takes one --g1 and one --g2, or else a --value");
  }
  if (arguments.exponent.empty()) {
    return absl::InvalidArgumentError("blind needs an --exponent");
  }
  v1::BlindRequest request;
  request.set_suite(arguments.suite);
  request.set_encoding(reader.ValueEncoding());
  *request.mutable_base() =
      arguments.value.has_value()
          ? reader.Value({*arguments.value, "--value", "base"})
          : reader.Pairing({arguments.g1[0], "--g1", "base"},
                           {arguments.g2[0], "--g2", "base"});
  for (size_t i = 0; i < arguments.exponent.size(); ++i) {
    request.add_exponents(reader.Unsigned(
        {arguments.exponent[i], Nth("--exponent", i, arguments.exponent.size()),
         absl::StrCat("exponents[", i, "]")}));
  }
  return Finish(std::move(request), arguments);
}

// `option` gives `operands`, which go in the request's field `list`.
absl::StatusOr<std::vector<v1::Factor>> Factors(
    const std::vector<std::vector<std::string>>& operands,
    std::string_view option, std::string_view list, OperandReader& reader) {
  constexpr char kHint[] = "; a pairing takes two points, as two operands";
  std::vector<v1::Factor> factors;
  for (size_t i = 0; i < operands.size(); ++i) {
    const std::vector<std::string>& texts = operands[i];
    const std::string name = Nth(option, i, operands.size());
    const std::string field = absl::StrCat(list, "[", i, "].base");
    if (texts.size() != 1 && texts.size() != 2) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, " takes two points or one value"));
    }
    factors.push_back(client::MakeFactor(
        texts.size() == 1
            ? reader.Value({texts[0], name + ", value", field}, kHint)
            : reader.Pairing({texts[0], name + ", G1 point", field},
                             {texts[1], name + ", G2 point", field})));
  }
  return factors;
}

absl::StatusOr<v1::Operation> Product(const Arguments& arguments,
                                      OperandReader& reader) {
  const size_t count = arguments.factor.size();
  if (count == 0) return absl::InvalidArgumentError("product needs a --factor");
  if (!arguments.exponent.empty() && arguments.exponent.size() != count) {
    return absl::InvalidArgumentError(
        "product takes one --exponent for each --factor, or none");
  }
  ASSIGN_OR_RETURN(auto factors,
                   Factors(arguments.factor, "--factor", "factors", reader));
  for (size_t i = 0; i < arguments.exponent.size(); ++i) {
    const Number exponent =
        reader.Signed({arguments.exponent[i], Nth("--exponent", i, count),
                       absl::StrCat("factors[", i, "].exponent")});
    factors[i].set_exponent(exponent.magnitude.view());
    factors[i].set_invert(exponent.negative);
  }
  v1::ProductRequest request =
      client::MakeProductRequest(arguments.suite, std::move(factors));
  request.set_encoding(reader.ValueEncoding());
  return Finish(std::move(request), arguments);
}

absl::StatusOr<v1::Operation> Check(const Arguments& arguments,
                                    OperandReader& reader) {
  if (arguments.left.empty()) {
    return absl::InvalidArgumentError("check needs a --left");
  }
  ASSIGN_OR_RETURN(auto left,
                   Factors(arguments.left, "--left", "left", reader));
  ASSIGN_OR_RETURN(auto right,
                   Factors(arguments.right, "--right", "right", reader));
  return Finish(client::MakeCheckRequest(arguments.suite, std::move(left),
                                         std::move(right)),
                arguments);
}

absl::StatusOr<v1::Operation> Multiply(const Arguments& arguments,
                                       OperandReader& reader) {
  if (arguments.g1.empty() == arguments.g2.empty()) {
    return absl::InvalidArgumentError("multiply takes either --g1 or --g2");
  }
  const bool in_g1 = !arguments.g1.empty();
  const std::vector<std::string>& points = in_g1 ? arguments.g1 : arguments.g2;
  if (!arguments.scalar.empty() && arguments.scalar.size() != points.size()) {
    return absl::InvalidArgumentError(
        "multiply takes one --scalar for each point, or none");
  }
  v1::MultiplyRequest request;
  request.set_suite(arguments.suite);
  request.set_group(in_g1 ? v1::GROUP_G1 : v1::GROUP_G2);
  request.set_encoding(reader.PointEncoding());
  for (size_t i = 0; i < points.size(); ++i) {
    const std::string field = absl::StrCat("terms[", i, "]");
    v1::Term& term = *request.add_terms();
    *term.mutable_point() =
        reader.Point({points[i], Nth(in_g1 ? "--g1" : "--g2", i, points.size()),
                      field + ".point"},
                     request.group());
    if (arguments.scalar.empty()) continue;
    const Number scalar =
        reader.Signed({arguments.scalar[i], Nth("--scalar", i, points.size()),
                       field + ".scalar"});
    term.set_scalar(scalar.magnitude.view());
    term.set_negate(scalar.negative);
  }
  return Finish(std::move(request), arguments);
}

absl::StatusOr<v1::Operation> Convert(const Arguments& arguments,
                                      OperandReader& reader) {
  const size_t points = arguments.g1.size() + arguments.g2.size();
  if (points != (arguments.value.has_value() ? 0 : 1)) {
    return absl::InvalidArgumentError(
        "convert takes one of --g1, --g2 and --value");
  }
  if (!arguments.value.has_value()) return Multiply(arguments, reader);
  v1::ProductRequest request = client::MakeProductRequest(
      arguments.suite, {client::MakeFactor(reader.Value(
                           {*arguments.value, "--value", "factors[0].base"}))});
  request.set_encoding(reader.ValueEncoding());
  return Finish(std::move(request), arguments);
}

constexpr char kValueEncodings[] =
    "t6 (the default, or t2 on a suite without it), t2, full, gnark, blst, "
    "arkworks, rfc6508 or sm9";
constexpr char kPointEncodings[] =
    "compressed (the default, where the suite has it), uncompressed, "
    "eip2537, arkworks_compressed or arkworks_uncompressed";

// Moves from `request`.
template <typename Request>
std::future<absl::StatusOr<v1::Result>> Start(
    const client::Client& client, Request& request,
    const client::CallOptions& options) {
  return client::FutureOf<v1::Result>([&](client::Callback<v1::Result> done) {
    client.Start(
        std::move(request),
        [done = std::move(done)](
            absl::StatusOr<client::ResponseTo<Request>> response) mutable {
          if (!response.ok()) return done(response.status());
          v1::Result result;
          *(result.*client::Method<Request>::kResult)() = *std::move(response);
          done(std::move(result));
        },
        options);
  });
}

}  // namespace

absl::StatusOr<v1::Operation> OperationKind::Build(
    const Arguments& arguments, OperandReader& reader) const {
  absl::StatusOr<v1::Operation> operation = build(arguments, reader);
  if (!reader.status().ok()) return reader.names().Reworded(reader.status());
  return operation;
}

std::vector<OperationKind> OperationKinds(Arguments& to) {
  const Option g1 = {"--g1", &to.g1, "POINT", "A point of G1"};
  const Option g2 = {"--g2", &to.g2, "POINT", "A point of G2"};
  const Option value = {"--value", &to.value, "VALUE",
                        "A pairing value, in place of points"};
  const Option value_encoding = {
      "--value_encoding", &to.value_encoding, "NAME",
      "Of a VALUE, unless it is full, t2 or t6, which its length tells"};
  const Option left = {
      "--left", &to.left, "G1 G2 | VALUE",
      "A factor of the left side: two points, or a value. May be repeated"};
  const Option right = {
      "--right", &to.right, "G1 G2 | VALUE",
      "A factor of the right side, which is 1 if there is none"};
  const Option exponent = {"--exponent", &to.exponent, "NUMBER",
                           "May be repeated: each gives a line of output"};
  const Option scalar = {
      "--scalar", &to.scalar, "NUMBER",
      "One for each point, in order; or none, to add the points"};
  const Option cache = {"--cache", &to.cache, "POLICY",
                        "use, or bypass for a secret or one-off base. By "
                        "default the server decides"};
  const auto encoding = [&](const std::string& choices) {
    return Option{"--encoding", &to.encoding, "NAME",
                  "Of the result: " + choices};
  };
  std::vector<OperationKind> kinds = {
      {"pair",
       "Compute e(g1, g2)",
       {g1, g2, encoding(kValueEncodings), cache},
       Pair},
      {"blind",
       "Raise e(g1, g2), or a value, to exponents",
       {g1, g2, value, value_encoding, exponent, encoding(kValueEncodings),
        cache},
       Blind},
      {"product",
       "Multiply powers of pairings and values",
       {{"--factor", &to.factor, "G1 G2 | VALUE",
         "Two points to pair, or a value. May be repeated"},
        {"--exponent", &to.exponent, "NUMBER",
         "One for each factor, in order, or none. -1 divides by it"},
        value_encoding,
        encoding(kValueEncodings),
        cache,
        PublicOption(to)},
       Product},
      {"check",
       "Say whether two products of pairings are equal",
       {left, right, value_encoding, cache, PublicOption(to)},
       Check},
      {"multiply",
       "Add up multiples of points of one group",
       {g1, g2, scalar, encoding(kPointEncodings), PublicOption(to)},
       Multiply},
      {"convert",
       "Validate and re-encode a point or a value",
       {g1, g2, value, value_encoding,
        encoding(absl::StrCat("for a value ", kValueEncodings, "; for a point ",
                              kPointEncodings))},
       Convert},
  };
  for (OperationKind& kind : kinds) {
    for (const Option& option : CommonOptions(to)) {
      kind.options.push_back(option);
    }
  }
  return kinds;
}

Option PublicOption(Arguments& to) {
  return {"--public", &to.public_operands, "",
          "No operand of a product, a check or a multiply is secret, so the "
          "server may "
          "take faster ways whose time depends on them"};
}

std::vector<Option> CommonOptions(Arguments& to) {
  return {{"--dst", &to.dst, "TEXT",
           absl::StrCat("Domain separation tag of hashed points; by default ",
                        kDefaultDst)},
          {"--dst_hex", &to.dst_hex, "HEX", "In place of --dst"},
          {"--hash", &to.hash, "NAME",
           "Of hashed points: sha256 (the default), or keccak256 on bn254"},
          {"--point_encoding", &to.point_encoding, "NAME",
           "Of every point in hex or base64. Lengths tell all but arkworks's "
           "forms and bn254's compressed one"},
          {"--allow_identity", &to.allow_identity, "",
           "Accept the identity as a point, a value or a sum"},
          {"--allow_unreduced_scalars", &to.allow_unreduced_scalars, "",
           "Accept numbers that are not below the group order"}};
}

std::future<absl::StatusOr<v1::Result>> StartOperation(
    const client::Client& client, v1::Operation operation,
    const client::CallOptions& options) {
  if (operation.has_pair()) {
    return Start(client, *operation.mutable_pair(), options);
  }
  if (operation.has_blind()) {
    return Start(client, *operation.mutable_blind(), options);
  }
  if (operation.has_product()) {
    return Start(client, *operation.mutable_product(), options);
  }
  if (operation.has_check()) {
    return Start(client, *operation.mutable_check(), options);
  }
  return Start(client, *operation.mutable_multiply(), options);
}

}  // namespace pairingd::cli
