package pairingd

import (
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"

	"pairingd/pb"
)

// Generator returns the generator of the group in whose place it stands.
func Generator() *pb.Point { return &pb.Point{Source: &pb.Point_Generator{Generator: true}} }

// Encoded returns the point with these bytes, in the suite's default encoding until you set another.
func Encoded(data []byte) *pb.Point { return &pb.Point{Source: &pb.Point_Encoded{Encoded: data}} }

// Hashed returns the point that a message hashes to under a domain separation tag.
// The hash is SHA-256, whatever the tag says, until you set GetHash().Function.
func Hashed(message []byte, dst string) *pb.Point {
	return &pb.Point{Source: &pb.Point_Hash{Hash: &pb.HashInput{Message: message, Dst: []byte(dst)}}}
}

// Sum returns the sum of multiples of encoded points. Each scalar is as long as the group order,
// and nil scalars are all 1. Point i counts if bit i%8 of include[i/8] is set, or include is nil.
//
// The message marks no end to a point or a scalar, so a list of unequal lengths is an [*Error].
func Sum(points, scalars [][]byte, include []byte) (*pb.Point, error) {
	sum := &pb.PointSum{Include: include}
	var err error
	if sum.Points, err = join("points", points); err != nil {
		return nil, err
	}
	if scalars != nil {
		if sum.Scalars, err = join("scalars", scalars); err != nil {
			return nil, err
		}
	}
	return &pb.Point{Source: &pb.Point_Sum{Sum: sum}}, nil
}

func join(name string, list [][]byte) ([]byte, error) {
	for i, item := range list {
		if len(item) != len(list[0]) {
			field := fmt.Sprintf("%s[%d]", name, i)
			e := errorf(codes.InvalidArgument, "%s: has %d bytes, but %s[0] has %d",
				field, len(item), name, len(list[0]))
			e.Reason, e.Field = "WRONG_LENGTH", field
			return nil, e
		}
	}
	return present(slices.Concat(list...)), nil
}

// Fixed returns the point, declared public and recurring, so that the server keeps it precomputed.
func Fixed(point *pb.Point) *pb.Point {
	return &pb.Point{Source: point.GetSource(), Encoding: point.GetEncoding(), Fixed: true}
}

// Pairing returns the base e(g1, g2).
func Pairing(g1, g2 *pb.Point) *pb.Base {
	return &pb.Base{Source: &pb.Base_Pairing{Pairing: &pb.PointPair{G1: g1, G2: g2}}}
}

// Value returns the base with these bytes, such as the result of a pairing.
func Value(data []byte) *pb.Base { return &pb.Base{Source: &pb.Base_Value{Value: data}} }

// Factors returns a factor for each base, with the exponent 1.
func Factors(bases ...*pb.Base) []*pb.Factor {
	factors := make([]*pb.Factor, len(bases))
	for i, base := range bases {
		factors[i] = &pb.Factor{Base: base}
	}
	return factors
}

// Power returns the factor that is a base raised to a big-endian exponent.
func Power(base *pb.Base, exponent []byte) *pb.Factor {
	return &pb.Factor{Base: base, Exponent: present(exponent)}
}

// Terms returns a term for each point, with the scalar 1.
func Terms(points ...*pb.Point) []*pb.Term {
	terms := make([]*pb.Term, len(points))
	for i, point := range points {
		terms[i] = &pb.Term{Point: point}
	}
	return terms
}

// Multiple returns the term that is a point times a big-endian scalar.
func Multiple(point *pb.Point, scalar []byte) *pb.Term {
	return &pb.Term{Point: point, Scalar: present(scalar)}
}

// present makes a nil number an empty one, which the server refuses. As nil, it would stand for 1.
func present(number []byte) []byte {
	if number == nil {
		return []byte{}
	}
	return number
}

// A Request is one that a batch can hold.
type Request interface {
	*pb.PairRequest | *pb.BlindRequest | *pb.ProductRequest | *pb.CheckRequest | *pb.MultiplyRequest
}

// Operation returns the request as an item of a batch.
func Operation[R Request](request R) *pb.Operation {
	operation := &pb.Operation{}
	switch r := any(request).(type) {
	case *pb.PairRequest:
		operation.Request = &pb.Operation_Pair{Pair: r}
	case *pb.BlindRequest:
		operation.Request = &pb.Operation_Blind{Blind: r}
	case *pb.ProductRequest:
		operation.Request = &pb.Operation_Product{Product: r}
	case *pb.CheckRequest:
		operation.Request = &pb.Operation_Check{Check: r}
	case *pb.MultiplyRequest:
		operation.Request = &pb.Operation_Multiply{Multiply: r}
	}
	return operation
}
