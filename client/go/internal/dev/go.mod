// What only development needs: the generators of the stubs, and blst. As a module of its own, it
// stays out of what users download.
module pairingd/internal/dev

go 1.26.0

require github.com/supranational/blst v0.3.16

require (
	google.golang.org/grpc/cmd/protoc-gen-go-grpc v1.6.2 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

tool (
	google.golang.org/grpc/cmd/protoc-gen-go-grpc
	google.golang.org/protobuf/cmd/protoc-gen-go
)
