package pairingd

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"strings"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/resolver"
	"google.golang.org/grpc/resolver/manual"
)

// Every call is safe to repeat. Under a retry policy, gRPC follows the server's pushback too.
const serviceConfig = `{
	"loadBalancingConfig": [{"round_robin": {}}],
	"methodConfig": [{
		"name": [{"service": "pairingd.v1.PairingService"}],
		"retryPolicy": {
			"maxAttempts": %d,
			"initialBackoff": "0.02s",
			"maxBackoff": "1s",
			"backoffMultiplier": 2,
			"retryableStatusCodes": ["UNAVAILABLE", "CANCELLED", "UNKNOWN", "RESOURCE_EXHAUSTED"]
		}
	}]
}`

func newConn(options Options, intercept grpc.UnaryClientInterceptor) (*grpc.ClientConn, error) {
	replicas, err := chooseReplicas(options)
	if err != nil {
		return nil, err
	}
	attempts := cmp.Or(options.MaxAttempts, 5)
	dialOptions := []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(intercept),
		// Operands are secret, so the environment's proxies do not get them.
		grpc.WithNoProxy(),
		grpc.WithContextDialer(dialer(options.localOnly())),
		// A policy must allow two attempts, so one attempt takes an option of its own below.
		grpc.WithDefaultServiceConfig(fmt.Sprintf(serviceConfig, max(attempts, 2))),
		grpc.WithMaxCallAttempts(attempts),
		grpc.WithDisableServiceConfig(),
		// The server bounds its answers. By default gRPC retries no request of over 256 KiB.
		grpc.WithDefaultCallOptions(
			grpc.MaxCallRecvMsgSize(math.MaxInt32), grpc.MaxRetryRPCBufferSize(math.MaxInt32)),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff: backoff.Config{
				BaseDelay: 100 * time.Millisecond, MaxDelay: 2 * time.Second, Multiplier: 1.6, Jitter: 0.2},
			MinConnectTimeout: 20 * time.Second,
		}),
		// A server may vanish without closing its connections.
		grpc.WithKeepaliveParams(
			keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 10 * time.Second}),
	}
	if attempts == 1 {
		dialOptions = append(dialOptions, grpc.WithDisableRetry())
	}
	security := insecure.NewCredentials()
	if options.TLS != nil {
		security = credentials.NewTLS(options.TLS)
		// Without this, a listed replica's own name would win.
		dialOptions = append(dialOptions, grpc.WithAuthority(options.TLS.ServerName))
	}
	target, list := resolve(replicas)
	dialOptions = append(dialOptions, grpc.WithTransportCredentials(security), grpc.WithResolvers(list))
	return grpc.NewClient(target, append(dialOptions, options.DialOptions...)...)
}

// resolve returns gRPC's target, and the resolver that it may name. A lone host goes to gRPC's DNS
// resolver, which makes a replica of each of its addresses.
func resolve(replicas []replica) (string, resolver.Builder) {
	list := manual.NewBuilderWithScheme("pairingd")
	if len(replicas) == 1 && !replicas[0].isSocket() {
		return "dns:///" + strings.ReplaceAll(string(replicas[0]), "%", "%25"), list
	}
	var state resolver.State
	for _, r := range replicas {
		address := resolver.Address{Addr: string(r)}
		if !r.isSocket() {
			address.ServerName = string(r)
		}
		state.Endpoints = append(state.Endpoints, resolver.Endpoint{Addresses: []resolver.Address{address}})
	}
	list.InitialState(state)
	return "pairingd:///localhost", list
}

// dialer returns the function that makes each connection to a replica.
func dialer(localOnly bool) func(context.Context, string) (net.Conn, error) {
	var d net.Dialer
	if localOnly {
		// Where the hosts file lacks localhost, a name server says what it is.
		d.Control = func(network, address string, _ syscall.RawConn) error {
			if network == "unix" || replica(address).isLocal() {
				return nil
			}
			return errNotLocal
		}
	}
	return func(ctx context.Context, address string) (net.Conn, error) {
		if replica(address) == defaultSocket {
			// Another user's folder may have taken the place of ours since the last connection.
			path, err := defaultSocketPath()
			if err != nil {
				return nil, err
			}
			return d.DialContext(ctx, "unix", path)
		}
		if path, ok := strings.CutPrefix(address, "unix:"); ok {
			return d.DialContext(ctx, "unix", path)
		}
		return d.DialContext(ctx, "tcp", address)
	}
}
