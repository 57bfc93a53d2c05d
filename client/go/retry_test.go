package pairingd_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"

	"pairingd"
	. "pairingd/internal/testsupport"
	"pairingd/pb"
)

// A mock fails its first Pair calls as it is told, and answers a Batch with the wrong kind of result.
type mock struct {
	pb.UnimplementedPairingServiceServer
	failures int32
	code     codes.Code
	// Unless it is empty, a failure is OVERLOADED.
	pushback string
	calls    atomic.Int32
	timeLeft atomic.Int64
}

func (m *mock) Pair(ctx context.Context, _ *pb.PairRequest) (*pb.PairResponse, error) {
	deadline, _ := ctx.Deadline()
	m.timeLeft.Store(int64(time.Until(deadline)))
	if m.calls.Add(1) > m.failures {
		return &pb.PairResponse{}, nil
	}
	s := status.New(m.code, "as scripted")
	if m.pushback != "" {
		grpc.SetTrailer(ctx, metadata.Pairs("grpc-retry-pushback-ms", m.pushback))
		s = Must(s.WithDetails(&errdetails.ErrorInfo{Domain: "pairingd", Reason: "OVERLOADED"}))
	}
	return nil, s.Err()
}

func (*mock) ListSuites(context.Context, *pb.ListSuitesRequest) (*pb.ListSuitesResponse, error) {
	return &pb.ListSuitesResponse{}, nil
}

func (*mock) Batch(context.Context, *pb.BatchRequest) (*pb.BatchResponse, error) {
	return &pb.BatchResponse{Results: []*pb.Result{{Response: &pb.Result_Check{Check: &pb.CheckResponse{}}}}}, nil
}

// serve returns the mock's address.
func (m *mock) serve(t *testing.T) string {
	listener, server := Must(net.Listen("tcp", "127.0.0.1:0")), grpc.NewServer()
	pb.RegisterPairingServiceServer(server, m)
	go server.Serve(listener)
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func TestRetries(t *testing.T) {
	const busy = codes.Unavailable
	// Over the size that gRPC retries by default.
	long := &pb.PairRequest{G1: pairingd.Encoded(make([]byte, 1<<20))}
	for _, test := range []struct {
		name    string
		mock    *mock
		options pairingd.Options
		calls   int32
		want    error
	}{
		{"a loss", &mock{failures: 4, code: busy}, pairingd.Options{}, 5, nil},
		{"too many losses", &mock{failures: 9, code: busy}, pairingd.Options{}, 5, pairingd.ErrUnavailable},
		{"more attempts", &mock{failures: 5, code: busy}, pairingd.Options{MaxAttempts: 6}, 6, nil},
		{"one attempt", &mock{failures: 1, code: busy, pushback: "1"}, pairingd.Options{MaxAttempts: 1},
			1, pairingd.ErrUnavailable},
		{"a bad request", &mock{failures: 1, code: codes.InvalidArgument}, pairingd.Options{},
			1, pairingd.ErrInvalidArgument},
		{"overload", &mock{failures: 12, code: busy, pushback: "1"}, pairingd.Options{}, 13, nil},
		{"pushback past the deadline", &mock{failures: 1, code: busy, pushback: "60000"},
			pairingd.Options{Timeout: 2 * time.Second}, 1, context.DeadlineExceeded},
		{"pushback that forbids a retry", &mock{failures: 1, code: busy, pushback: "-1"}, pairingd.Options{},
			1, pairingd.ErrUnavailable},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.options.Address = test.mock.serve(t)
			_, err := Dial(t, test.options).Pair(t.Context(), long)
			if !errors.Is(err, test.want) || test.mock.calls.Load() != test.calls {
				t.Errorf("got %v after %d calls", err, test.mock.calls.Load())
			}
		})
	}
}

// refusals counts the attempts that fail, which gRPC's retries hide from interceptors.
type refusals struct{ atomic.Int32 }

func (*refusals) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (*refusals) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (*refusals) HandleConn(context.Context, stats.ConnStats)                       {}
func (r *refusals) HandleRPC(_ context.Context, event stats.RPCStats) {
	if end, ok := event.(*stats.End); ok && end.Error != nil {
		r.Add(1)
	}
}

func TestOverloadedServerAnswersEveryCall(t *testing.T) {
	var refused refusals
	var escaped atomic.Int32
	countEscaped := func(ctx context.Context, method string, request, response any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		err := invoke(ctx, method, request, response, conn, options...)
		if err != nil {
			escaped.Add(1)
		}
		return err
	}
	client := Dial(t, pairingd.Options{
		Address:     Start(t, "--workers=1", "--queue_seconds=0.01").Address,
		Timeout:     2 * time.Minute,
		DialOptions: []grpc.DialOption{grpc.WithStatsHandler(&refused), grpc.WithChainUnaryInterceptor(countEscaped)},
	})
	uncached := &pb.PairRequest{Suite: suite, G1: g, G2: g, Cache: pb.CachePolicy_CACHE_POLICY_BYPASS}
	var callers sync.WaitGroup
	for range 10 {
		callers.Go(func() {
			results, err := client.Batch(t.Context(), slices.Repeat([]*pb.Operation{pairingd.Operation(uncached)}, 200)...)
			if err != nil {
				t.Error(err)
				return
			}
			expect(t, results[199].GetPair().GetValue(), nil, vectors.Pair[0].T6)
		})
	}
	callers.Wait()
	if refused.Load() <= escaped.Load() {
		t.Errorf("gRPC itself retried none of %d refusals", refused.Load())
	}
}

func TestDeadlines(t *testing.T) {
	server := &mock{}
	client := Dial(t, pairingd.Options{Address: server.serve(t)})
	ownDeadline, cancel := context.WithTimeout(t.Context(), time.Hour)
	for ctx, want := range map[context.Context]time.Duration{t.Context(): 30 * time.Second, ownDeadline: time.Hour} {
		_, err := client.Pair(ctx, pairOfGenerators)
		if left := time.Duration(server.timeLeft.Load()); err != nil || left < want/2 || left > want+time.Second {
			t.Errorf("got %v, %v; want %v", left, err, want)
		}
	}
	cancel()
	if _, err := client.Pair(ownDeadline, pairOfGenerators); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnswerOfAnotherKindIsAnError(t *testing.T) {
	client := Dial(t, pairingd.Options{Address: new(mock).serve(t)})
	if _, err := client.Batch(t.Context(), pairingd.Operation(pairOfGenerators)); status.Code(err) != codes.Internal {
		t.Errorf("got %v", err)
	}
}
