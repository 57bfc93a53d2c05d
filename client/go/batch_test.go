package pairingd_test

import (
	"slices"
	"testing"

	"pairingd"
	. "pairingd/internal/testsupport"
	"pairingd/pb"
)

func TestBatchKeepsItsOrderUnderEachLimit(t *testing.T) {
	for _, test := range []struct {
		name, flag string
		messages   int32
	}{
		{"no limit", "--max_items=20", 1},
		{"items", "--max_items=7", 3},
		// The requests fit, but only five answers do: 20 is refused, and so is each 10.
		{"answers", "--max_message_bytes=3500", 7},
	} {
		t.Run(test.name, func(t *testing.T) {
			client, batches := Start(t, test.flag).Client(t)
			var operations []*pb.Operation
			for i := range 20 {
				v := vectors.Pair[i%2]
				if i == 13 {
					v.G2 = nil
				}
				operations = append(operations, pairingd.Operation(&pb.PairRequest{Suite: suite,
					G1: pairingd.Encoded(v.G1), G2: pairingd.Encoded(v.G2), Encoding: pb.Encoding_ENCODING_FULL}))
			}
			results := Must(client.Batch(t.Context(), operations...))
			if len(results) != 20 || batches.Load() != test.messages {
				t.Fatalf("got %d results from %d messages", len(results), batches.Load())
			}
			for i, result := range results {
				if err := pairingd.ResultError(result); i == 13 {
					expectRefusal(t, err, "WRONG_LENGTH", "g2")
				} else {
					expect(t, result.GetPair().GetValue(), err, vectors.Pair[i%2].Full)
				}
			}
		})
	}
}

func TestBlindGoesInParts(t *testing.T) {
	for _, flag := range []string{"--max_items=5", "--max_message_bytes=3000"} {
		client, _ := Start(t, flag).Client(t)
		request := &pb.BlindRequest{Suite: suite, Base: pairingd.Pairing(g, g), Encoding: pb.Encoding_ENCODING_FULL,
			Exponents: slices.Repeat([][]byte{{1}, {1}, vectors.Blind[0].Exponent}, 9)}
		values, err := client.Blind(t.Context(), request)
		one, power := vectors.Pair[0].Full, vectors.Blind[0].Full
		expect(t, slices.Concat(values...), err, slices.Repeat(slices.Concat(one, one, power), 9))

		request.Exponents[23] = nil
		_, err = client.Blind(t.Context(), request)
		expectRefusal(t, err, "WRONG_LENGTH", "exponents[23]")
	}
}

func TestOperationOverTheLimitsFailsAlone(t *testing.T) {
	client, batches := Start(t, "--max_items=5", "--max_message_bytes=4096").Client(t)
	hashed := func(size int) *pb.Point { return pairingd.Hashed(make([]byte, size), "TEST") }
	results := Must(client.Batch(t.Context(),
		pairingd.Operation(multiplyInG1(pairingd.Terms(g, g, g, g, g, g)...)),
		pairingd.Operation(&pb.PairRequest{Suite: suite, G1: g, G2: hashed(5000)}),
		// So long that gRPC refuses it before the server does.
		pairingd.Operation(&pb.PairRequest{Suite: suite, G1: g, G2: hashed(5 << 20)}),
		pairingd.Operation(&pb.BlindRequest{Suite: suite, Base: pairingd.Pairing(g, hashed(5000)),
			Exponents: slices.Repeat([][]byte{{1}}, 100)}),
		pairingd.Operation(pairOfGenerators)))
	expectRefusal(t, pairingd.ResultError(results[0]), "TOO_MANY_ITEMS", "")
	for _, result := range results[1:4] {
		expectRefusal(t, pairingd.ResultError(result), "MESSAGE_TOO_LARGE", "")
	}
	expect(t, results[4].GetPair().GetValue(), nil, vectors.Pair[0].T6)
	if batches.Load() != 5 {
		t.Errorf("took %d messages", batches.Load())
	}
}

func TestAnswerMayPassGRPCsDefaultLimit(t *testing.T) {
	client, batches := Start(t, "--max_message_bytes=8MiB").Client(t)
	values, err := client.Blind(t.Context(), &pb.BlindRequest{Suite: suite, Base: pairingd.Pairing(g, g),
		Encoding: pb.Encoding_ENCODING_FULL, Exponents: slices.Repeat([][]byte{{1}}, 7400)})
	if err != nil || len(slices.Concat(values...)) <= 4<<20 || batches.Load() != 1 {
		t.Errorf("got %d values from %d messages: %v", len(values), batches.Load(), err)
	}
}

func TestBatchFollowsARestartWithLowerLimits(t *testing.T) {
	listen := "--listen=unix:" + shortFolder(t) + "/s"
	server := Start(t, listen)
	client := Dial(t, pairingd.Options{Address: server.Address, MaxAttempts: 20})
	operations := slices.Repeat([]*pb.Operation{pairingd.Operation(pairOfGenerators)}, 9)
	Must(client.Batch(t.Context(), operations...))
	server.Stop()
	Start(t, listen, "--max_items=2")
	results, err := client.Batch(t.Context(), operations...)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, results[8].GetPair().GetValue(), nil, vectors.Pair[0].T6)
}
