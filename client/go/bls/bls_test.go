package bls_test

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pairingd"
	"pairingd/bls"
	. "pairingd/internal/testsupport"
)

type testCase struct {
	Name, Function, Scheme string
	SignaturesInG1         bool
	Keys, Messages         [][]byte
	Signature              []byte
	Valid                  bool
}

var schemes = map[string]bls.Scheme{"POP": bls.Pop, "NUL": bls.Basic, "AUG": bls.Aug}

var blstOutput []byte

// blstCases returns the cases of each function and ciphersuite.
func blstCases(t *testing.T) map[string][]testCase {
	if blstOutput == nil {
		command := exec.Command("go", "run", "-C", "../internal/dev", "./blstcases")
		command.Env = append(command.Environ(), "CGO_ENABLED=1")
		blstOutput = Run(t, command)
	}
	lists := map[string][]testCase{}
	for _, c := range Parse[[]testCase](blstOutput) {
		name := c.Function + " " + c.Scheme + map[bool]string{true: " G1", false: " G2"}[c.SignaturesInG1]
		lists[name] = append(lists[name], c)
	}
	return lists
}

// verify takes cases of one function and ciphersuite.
func verify(ctx context.Context, client *pairingd.Client, cases ...testCase) []error {
	v := bls.Verifier{Client: client, Scheme: schemes[cases[0].Scheme], SignaturesInG1: cases[0].SignaturesInG1}
	switch cases[0].Function {
	case "Verify":
		return v.Verify(ctx, each(cases, func(c testCase) bls.Signed {
			return bls.Signed{PublicKey: c.Keys[0], Message: c.Messages[0], Signature: c.Signature}
		}))
	case "AggregateVerify":
		return v.AggregateVerify(ctx, each(cases, func(c testCase) bls.Aggregate {
			return bls.Aggregate{PublicKeys: c.Keys, Messages: c.Messages, Signature: c.Signature}
		}))
	case "FastAggregateVerify":
		return v.FastAggregateVerify(ctx, each(cases, func(c testCase) bls.FastAggregate {
			return bls.FastAggregate{PublicKeys: c.Keys, Message: c.Messages[0], Signature: c.Signature}
		}))
	}
	return v.PopVerify(ctx, each(cases, func(c testCase) bls.Possession {
		return bls.Possession{PublicKey: c.Keys[0], Proof: c.Signature}
	}))
}

func each[T, U any](items []T, f func(T) U) (mapped []U) {
	for _, item := range items {
		mapped = append(mapped, f(item))
	}
	return mapped
}

func expectVerdicts(t *testing.T, client *pairingd.Client, cases ...testCase) {
	t.Helper()
	verdicts := verify(t.Context(), client, cases...)
	for i, c := range cases {
		if want := map[bool]error{false: bls.ErrInvalid}[c.Valid]; !errors.Is(verdicts[i], want) {
			t.Errorf("%s: got %v; want %v", c.Name, verdicts[i], want)
		}
	}
}

func TestVerdictsAreThoseOfBlst(t *testing.T) {
	client, batches := Start(t).Client(t)
	small, _ := Start(t, "--max_items=9").Client(t)
	lists := blstCases(t)
	for name, cases := range lists {
		t.Run(name, func(t *testing.T) {
			if !cases[0].Valid || cases[2].Valid {
				t.Fatal("blst must accept the signature as it was made, and refuse its negation")
			}
			expectVerdicts(t, client, cases...)
			expectVerdicts(t, small, cases...)
		})
	}
	if len(lists) != 16 || batches.Load() != 16 {
		t.Errorf("%d lists took %d messages", len(lists), batches.Load())
	}
}

func TestErrorsNameTheOperand(t *testing.T) {
	client, _ := Start(t).Client(t)
	lists := blstCases(t)
	for _, test := range [][3]string{
		{"Verify POP G2", "altered signature", "the signature: "},
		{"Verify POP G2", "short signature", "the signature has 95 bytes"},
		{"AggregateVerify AUG G1", "altered key", "public key 2: "},
		{"AggregateVerify NUL G2", "repeated message", "repeated"},
		{"FastAggregateVerify POP G1", "altered key", "public key 2: "},
		{"FastAggregateVerify POP G2", "keys that cancel", "the sum of the signers' keys: is the identity ("},
	} {
		cases := lists[test[0]]
		c := cases[slices.IndexFunc(cases, func(c testCase) bool { return c.Name == test[1] })]
		if err := verify(t.Context(), client, c)[0]; !strings.Contains(fmt.Sprint(err), test[2]) {
			t.Errorf("%v: got %v", test, err)
		}
	}
}

func TestSignersChooseAmongACommittee(t *testing.T) {
	client, _ := Start(t).Client(t)
	c := blstCases(t)["FastAggregateVerify POP G2"][0]
	// Seven who did not sign, and then the three who did.
	committee := slices.Concat(slices.Repeat(c.Keys[:1], 7), c.Keys)
	bits := [][]byte{{0x80, 0b11}, {0x80, 0b01}, nil, {}, {0, 0}, {0x80}, {0x80, 0b111}}
	verdicts := bls.Verifier{Client: client}.FastAggregateVerify(t.Context(), each(bits, func(signers []byte) bls.FastAggregate {
		return bls.FastAggregate{PublicKeys: committee, Signers: signers, Message: c.Messages[0], Signature: c.Signature}
	}))
	for i, err := range verdicts {
		if i == 0 && err != nil || i > 0 && !errors.Is(err, bls.ErrInvalid) {
			t.Errorf("%08b: got %v", bits[i], err)
		}
	}
}

func TestNoVerdictIsNeitherValidNorInvalid(t *testing.T) {
	server := Start(t, "--max_items=3")
	client, _ := server.Client(t)
	lists := blstCases(t)
	fast, proof := lists["FastAggregateVerify POP G2"][0], lists["PopVerify POP G2"][0]
	fast.Scheme, proof.Scheme = "NUL", "AUG"
	verdicts := slices.Concat(
		verify(t.Context(), client, fast),
		verify(t.Context(), client, proof),
		verify(t.Context(), client, lists["AggregateVerify POP G2"][0]), // It is over the limit.
		bls.Verifier{Client: client, Scheme: 3}.Verify(t.Context(), make([]bls.Signed, 1)))
	server.Stop()
	verdicts = append(verdicts, verify(t.Context(), client, lists["Verify POP G2"][:2]...)...)
	for i := range 6 {
		if verdicts[i] == nil || errors.Is(verdicts[i], bls.ErrInvalid) {
			t.Errorf("%d: got %v", i, verdicts[i])
		}
	}
}

func TestEthereumCases(t *testing.T) {
	published := Public[[]struct {
		Name          string
		Input, Output json.RawMessage
	}](t, "ethereum-bls.json")
	client, batches := Start(t).Client(t)
	functions := map[string]string{
		"verify": "Verify", "aggregate_verify": "AggregateVerify", "fast_aggregate_verify": "FastAggregateVerify"}
	list := func(many []Hex, one Hex) [][]byte {
		if one != nil {
			many = []Hex{one}
		}
		return each(many, func(h Hex) []byte { return h })
	}
	for _, p := range published {
		if kind, _, _ := strings.Cut(p.Name, "/"); functions[kind] != "" {
			in := Parse[struct {
				Pubkey, Message, Signature Hex
				Pubkeys, Messages          []Hex
			}](p.Input)
			expectVerdicts(t, client, testCase{Name: p.Name, Function: functions[kind], Scheme: "POP",
				Keys: list(in.Pubkeys, in.Pubkey), Messages: list(in.Messages, in.Message),
				Signature: in.Signature, Valid: Parse[bool](p.Output)})
		}
	}
	if batches.Load() == 0 {
		t.Error("no case reached the server")
	}
}

func TestDrandBeacons(t *testing.T) {
	beacons := Public[[]struct {
		Chain, Scheme string
		Key           Hex `json:"public_key"`
		Previous      Hex `json:"previous_signature"`
		Signature     Hex
		Round         uint64
	}](t, "drand.json")
	client, _ := Start(t).Client(t)
	for _, b := range beacons {
		message := sha256.Sum256(binary.BigEndian.AppendUint64(b.Previous, b.Round))
		// One retired scheme hashes to G1 under the tag of G2, which no ciphersuite does.
		expectVerdicts(t, client, testCase{Name: b.Chain, Function: "Verify", Scheme: "NUL",
			SignaturesInG1: len(b.Signature) == 48, Keys: [][]byte{b.Key}, Messages: [][]byte{message[:]},
			Signature: b.Signature, Valid: b.Scheme != "bls-unchained-on-g1"})
	}
}
