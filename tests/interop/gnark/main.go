// Checks a running pairingd against gnark-crypto, through nothing but the generated stubs.
//
//	go run . HOST:PORT
package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"math/big"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"pairingd/pb"
)

const trials = 50

// A sample is gnark-crypto's account of e(aG1, bG2), and of its k-th power.
type sample struct {
	g1, g2 []byte
	value  []byte
	t2     []byte
	power  []byte
}

type curve struct {
	suite  string
	order  *big.Int
	sample func(a, b, k *big.Int) sample
	// Decompresses a T2 string to gnark-crypto's own form.
	fromT2 func(t2 []byte) []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func point(encoded []byte) *pb.Point {
	return &pb.Point{Source: &pb.Point_Encoded{Encoded: encoded}}
}

func compare(ctx context.Context, client pb.PairingServiceClient, c curve) {
	random := func() *big.Int { return must(rand.Int(rand.Reader, c.order)) }
	a, b, k := random(), random(), random()
	expect := func(what string, got, want []byte) {
		if !bytes.Equal(got, want) {
			log.Fatalf("%s: %s differs for a = %v, b = %v, k = %v", c.suite, what, a, b, k)
		}
	}
	s := c.sample(a, b, k)
	pair := func(encoding pb.Encoding) []byte {
		request := &pb.PairRequest{Suite: c.suite, G1: point(s.g1), G2: point(s.g2), Encoding: encoding}
		return must(client.Pair(ctx, request)).Value
	}
	expect("the pairing", pair(pb.Encoding_ENCODING_GNARK), s.value)
	expect("its T2 form", pair(pb.Encoding_ENCODING_T2), s.t2)

	blinded := must(client.Blind(ctx, &pb.BlindRequest{
		Suite:     c.suite,
		Base:      &pb.Base{Source: &pb.Base_Value{Value: s.t2}},
		Exponents: [][]byte{k.FillBytes(make([]byte, 32))},
		Encoding:  pb.Encoding_ENCODING_T2,
	}))
	expect("a power, from T2 to T2", c.fromT2(blinded.Values[0]), s.power)
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gnark HOST:PORT")
	}
	plaintext := grpc.WithTransportCredentials(insecure.NewCredentials())
	client := pb.NewPairingServiceClient(must(grpc.NewClient(os.Args[1], plaintext, grpc.WithNoProxy())))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	for _, c := range []curve{bls12381Curve, bn254Curve} {
		for range trials {
			compare(ctx, client, c)
		}
		fmt.Printf("%s: %d random pairings agree\n", c.suite, trials)
	}
}
