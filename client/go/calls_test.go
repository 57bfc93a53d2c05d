package pairingd_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"pairingd"
	. "pairingd/internal/testsupport"
	"pairingd/pb"
)

const suite = "bls12-381"

var vectors = Parse[struct {
	G1          Hex
	Pair, Blind []struct{ G1, G2, Exponent, Full, T6 Hex }
	Multiply    []struct{ Point, Scalar, Result Hex }
}](Must(os.ReadFile(Path("tests/vectors/bls12-381.json"))))

var (
	g = pairingd.Generator()
	// Its value is that of vectors.Pair[0].
	pairOfGenerators = &pb.PairRequest{Suite: suite, G1: g, G2: g}
)

func expect(t *testing.T, got []byte, err error, want []byte) {
	t.Helper()
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v; want %x", got, err, want)
	}
}

func expectRefusal(t *testing.T, err error, reason, field string) {
	t.Helper()
	e, ok := errors.AsType[*pairingd.Error](err)
	if !ok || e.Reason != reason || e.Field != field || !strings.HasPrefix(e.Message, field) ||
		!errors.Is(err, pairingd.ErrInvalidArgument) || errors.Is(err, pairingd.ErrUnavailable) ||
		status.Code(err) != codes.InvalidArgument {
		t.Errorf("got %#v; want %s at %q", err, reason, field)
	}
}

func multiplyInG1(terms ...*pb.Term) *pb.MultiplyRequest {
	return &pb.MultiplyRequest{Suite: suite, Group: pb.Group_GROUP_G1, Terms: terms}
}

func TestCallsGiveTheVectors(t *testing.T) {
	client, _ := Start(t).Client(t)
	ctx := t.Context()
	for _, v := range vectors.Pair[:2] {
		got, err := client.Pair(ctx,
			&pb.PairRequest{Suite: suite, G1: pairingd.Encoded(v.G1), G2: pairingd.Fixed(pairingd.Encoded(v.G2))})
		expect(t, got, err, v.T6)
	}

	v := vectors.Blind[0]
	base := pairingd.Pairing(pairingd.Encoded(v.G1), pairingd.Encoded(v.G2))
	values, err := client.Blind(ctx, &pb.BlindRequest{Suite: suite, Base: base, Exponents: [][]byte{v.Exponent}})
	expect(t, slices.Concat(values...), err, v.T6)
	power := []*pb.Factor{pairingd.Power(base, v.Exponent)}
	got, err := client.Product(ctx, &pb.ProductRequest{Suite: suite, Factors: power})
	expect(t, got, err, v.T6)
	for right, want := range map[*pb.Base]bool{pairingd.Value(v.T6): true, base: false} {
		equal, err := client.Check(ctx, &pb.CheckRequest{Suite: suite, Left: power, Right: pairingd.Factors(right)})
		if err != nil || equal != want {
			t.Errorf("got %v, %v; want %v", equal, err, want)
		}
	}

	m := vectors.Multiply[0]
	got, err = client.Multiply(ctx, multiplyInG1(pairingd.Multiple(pairingd.Encoded(m.Point), m.Scalar)))
	expect(t, got, err, m.Result)
	sum := Must(pairingd.Sum([][]byte{m.Result, m.Point}, [][]byte{m.Scalar, m.Scalar}, []byte{0b10}))
	got, err = client.Multiply(ctx, multiplyInG1(pairingd.Terms(sum)...))
	expect(t, got, err, m.Result)
}

func TestBadOperandsGiveTypedErrors(t *testing.T) {
	client, _ := Start(t).Client(t)
	ctx := t.Context()
	_, err := client.Pair(ctx, &pb.PairRequest{Suite: suite, G1: g, G2: pairingd.Encoded([]byte("?"))})
	expectRefusal(t, err, "WRONG_LENGTH", "g2")
	_, err = pairingd.Sum([][]byte{vectors.G1, vectors.G1[1:]}, nil, nil)
	expectRefusal(t, err, "WRONG_LENGTH", "points[1]")

	// A number that is missing must not pass for 1.
	_, err = client.Multiply(ctx, multiplyInG1(pairingd.Multiple(g, nil)))
	expectRefusal(t, err, "WRONG_LENGTH", "terms[0].scalar")
	_, err = client.Product(ctx,
		&pb.ProductRequest{Suite: suite, Factors: []*pb.Factor{pairingd.Power(pairingd.Pairing(g, g), nil)}})
	expectRefusal(t, err, "WRONG_LENGTH", "factors[0].exponent")
	sum := Must(pairingd.Sum([][]byte{vectors.G1}, [][]byte{nil}, nil))
	_, err = client.Multiply(ctx, multiplyInG1(pairingd.Terms(sum)...))
	expectRefusal(t, err, "WRONG_LENGTH", "terms[0].point.sum.scalars")
}

func TestFixedLeavesItsArgument(t *testing.T) {
	point := pairingd.Encoded(vectors.G1)
	point.Encoding = pb.PointEncoding_POINT_ENCODING_EIP2537
	if fixed := pairingd.Fixed(point); point.Fixed || !fixed.Fixed || fixed.Encoding != point.Encoding {
		t.Errorf("got %v from %v", fixed, point)
	}
}
