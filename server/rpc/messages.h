// A request and its answer as protocol buffers, in one shape for every method:
// a list of operations, and a list of results.

#ifndef PAIRINGD_SERVER_RPC_MESSAGES_H_
#define PAIRINGD_SERVER_RPC_MESSAGES_H_

#include <optional>
#include <string_view>

#include "google/protobuf/arena.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"

namespace pairingd::server {

const google::protobuf::MethodDescriptor& DescriptorOf(Method method);

// Wipes its secrets when it is destroyed.
class Messages {
 public:
  explicit Messages(Method method);
  ~Messages();

  // Whether the method's request is one operation, and not a list.
  bool single() const { return single_; }

  // Returns an error if the request as a whole is malformed.
  std::optional<Error> Parse(std::string_view bytes);

  const Operations& operations() const { return *operations_; }
  Results& results() { return *results_; }

  // Returns the method's response, once the results are in. If single(), the
  // one operation must have succeeded.
  const google::protobuf::Message& Response() const;

 private:
  template <typename Request, typename Reply>
  void MakeLists();

  google::protobuf::Arena arena_;
  // What the bytes are parsed into.
  google::protobuf::Message* request_;
  // What holds the results.
  google::protobuf::Message* response_;
  Operations* operations_;
  Results* results_;
  bool single_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_MESSAGES_H_
