// Package pairingd calls the pairingd service, which computes cryptographic pairings.
//
// Requests are the API's own messages, from package [pairingd/pb]. This package adds what those
// stubs lack: safe addresses, deadlines, retries, the splitting of large batches, typed errors and
// builders for operands. Packages [pairingd/bls] and [pairingd/timelock] are built on it.
package pairingd

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"pairingd/pb"
)

// Options configure a [Client]. The zero value suits a server on the same machine.
type Options struct {
	// Address is HOST:PORT, unix:PATH, or a list of replicas with commas between them. The default
	// is $PAIRINGD_SERVER, or else 127.0.0.1:50051 with TLS and this user's default socket without.
	Address string
	// TLS, unless nil, secures the connections.
	TLS *tls.Config
	// AllowPlaintext lets operands, which may be secret, go beyond loopback without TLS.
	AllowPlaintext bool
	// Timeout bounds a call whose context has no deadline, with all its retries and parts. The
	// default is 30 seconds.
	Timeout time.Duration
	// MaxAttempts bounds the attempts at a call that is lost, with the first. The default is 5,
	// and 1 turns retries off, after overload too.
	MaxAttempts int
	// DialOptions follow the client's own, and so can override them.
	DialOptions []grpc.DialOption
}

// A Client calls one server, or its replicas in turn. It is safe for concurrent use. Every error
// from a call is an [*Error].
type Client struct {
	conn    *grpc.ClientConn
	stub    pb.PairingServiceClient
	timeout time.Duration
	retries bool
	// The server's limits, or nil until a batch asks for them.
	limits atomic.Pointer[pb.Limits]
}

// NewClient checks the options and returns a client, which connects on its first call.
func NewClient(options Options) (*Client, error) {
	if options.Timeout < 0 || options.MaxAttempts < 0 {
		return nil, errors.New("pairingd: Timeout and MaxAttempts must not be negative")
	}
	c := &Client{timeout: cmp.Or(options.Timeout, 30*time.Second), retries: options.MaxAttempts != 1}
	conn, err := newConn(options, c.intercept)
	if err != nil {
		return nil, err
	}
	c.conn, c.stub = conn, pb.NewPairingServiceClient(conn)
	return c, nil
}

// Close closes the connections, and ends the calls in progress.
func (c *Client) Close() error { return c.conn.Close() }

// Conn returns the client's connection, for generated stubs such as those of Stream and health.
func (c *Client) Conn() *grpc.ClientConn { return c.conn }

// ListSuites returns the suites that the server offers, and its limits.
func (c *Client) ListSuites(ctx context.Context) (*pb.ListSuitesResponse, error) {
	return c.stub.ListSuites(ctx, &pb.ListSuitesRequest{})
}

// Pair returns the value e(g1, g2).
func (c *Client) Pair(ctx context.Context, request *pb.PairRequest) ([]byte, error) {
	response, err := c.stub.Pair(ctx, request)
	return response.GetValue(), err
}

// Blind returns the base raised to each exponent. A list over the server's limits goes in parts.
func (c *Client) Blind(ctx context.Context, request *pb.BlindRequest) ([][]byte, error) {
	results, err := c.Batch(ctx, Operation(request))
	if err != nil {
		return nil, err
	}
	return results[0].GetBlind().GetValues(), ResultError(results[0])
}

// Product returns the product of the factors.
func (c *Client) Product(ctx context.Context, request *pb.ProductRequest) ([]byte, error) {
	response, err := c.stub.Product(ctx, request)
	return response.GetValue(), err
}

// Check reports whether two products are equal. A nil error means only that the check was made.
func (c *Client) Check(ctx context.Context, request *pb.CheckRequest) (bool, error) {
	response, err := c.stub.Check(ctx, request)
	return response.GetEqual(), err
}

// Multiply returns the point that is the sum of the terms.
func (c *Client) Multiply(ctx context.Context, request *pb.MultiplyRequest) ([]byte, error) {
	response, err := c.stub.Multiply(ctx, request)
	return response.GetPoint(), err
}

func (c *Client) withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, ok := ctx.Deadline(); ok {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, c.timeout)
}

// intercept gives every unary call its deadline and its type of error.
func (c *Client) intercept(ctx context.Context, method string, request, response any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	ctx, cancel := c.withDeadline(ctx)
	defer cancel()
	for {
		var trailer metadata.MD
		err := invoke(ctx, method, request, response, conn,
			append(slices.Clip(options), grpc.Trailer(&trailer))...)
		if err == nil {
			return nil
		}
		failure := callError(err, trailer)
		if !c.retries || failure.Reason != "OVERLOADED" || failure.RetryAfter == 0 {
			return failure
		}
		// gRPC has spent its attempts on a server that is alive but busy. That is no loss, so it
		// gets more of them until the deadline.
		select {
		case <-time.After(failure.RetryAfter):
		case <-ctx.Done():
			return callError(status.FromContextError(ctx.Err()).Err(), nil)
		}
	}
}
