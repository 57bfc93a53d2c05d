// drand's timelock encryption, to a chain whose key is in G2.

package main

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"log"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

const keyBytes = 16

func hash(tag string, data []byte) []byte {
	digest := sha256.Sum256(append([]byte(tag), data...))
	return digest[:]
}

// drand's rejection sampling.
func timelockExponent(seed []byte) (k blsfr.Element) {
	digest := hash("IBE-H3", seed)
	for i := uint16(1); ; i++ {
		candidate := hash(string(binary.LittleEndian.AppendUint16(nil, i)), digest)
		candidate[0] >>= 1
		if k.SetBytesCanonical(candidate) == nil {
			return k
		}
	}
}

// Operands: dst, the chain's key, the round's identity, and each sigma followed by its key.
//
// One pairing, and a power of it for each key. ExpGLV is faster than CyclotomicExp, and
// ScalarMultiplicationBase than BatchScalarMultiplicationG2.
func timelockWraps(operands item) func() []byte {
	chain := decode[bls12381.G2Affine](operands[1])
	return func() (wrapped []byte) {
		round := must(bls12381.HashToG1(operands[2], operands[0]))
		base := must(bls12381.Pair([]bls12381.G1Affine{round}, []bls12381.G2Affine{chain}))
		for seed := range slices.Chunk(operands[3], 2*keyBytes) {
			exponent := timelockExponent(seed)
			k := exponent.BigInt(new(big.Int))
			var u bls12381.G2Affine
			u.ScalarMultiplicationBase(k)
			var power bls12381.GT
			power.ExpGLV(base, k)
			sigma, key := seed[:keyBytes], seed[keyBytes:]
			var v, w [keyBytes]byte
			subtle.XORBytes(v[:], sigma, hash("IBE-H2", power.Marshal()))
			subtle.XORBytes(w[:], key, hash("IBE-H4", sigma))
			point := u.Bytes()
			wrapped = append(wrapped, slices.Concat(point[:], v[:], w[:])...)
		}
		return wrapped
	}
}

// Operands: dst, the chain's key, the round's identity, its beacon, and the wraps.
//
// The beacon is verified once. The points U are tested for membership together, and compared with
// their multiples of the generator in one sum with 128-bit weights. That is faster than
// ScalarMultiplicationBase for each.
func timelockUnwraps(operands item) func() []byte {
	const uBytes = bls12381.SizeOfG2AffineCompressed
	_, _, _, generator := bls12381.Generators()
	verifier := []bls12381.G2Affine{decode[bls12381.G2Affine](operands[1]), *new(bls12381.G2Affine).Neg(&generator)}
	return func() (keys []byte) {
		round := must(bls12381.HashToG1(operands[2], operands[0]))
		beacon := decode[bls12381.G1Affine](operands[3])
		if !must(bls12381.PairingCheck([]bls12381.G1Affine{round, beacon}, verifier)) {
			log.Fatal("the beacon does not verify")
		}
		var points []bls12381.G2Affine
		var weights []blsfr.Element
		var total blsfr.Element
		for wrap := range slices.Chunk(operands[4], uBytes+2*keyBytes) {
			var u bls12381.G2Affine
			must(0, bls12381.NewDecoder(bytes.NewReader(wrap), bls12381.NoSubgroupChecks()).Decode(&u))
			value := must(bls12381.Pair([]bls12381.G1Affine{beacon}, []bls12381.G2Affine{u}))
			var seed [2 * keyBytes]byte
			sigma, key := seed[:keyBytes], seed[keyBytes:]
			subtle.XORBytes(sigma, wrap[uBytes:][:keyBytes], hash("IBE-H2", value.Marshal()))
			subtle.XORBytes(key, wrap[uBytes+keyBytes:], hash("IBE-H4", sigma))
			keys = append(keys, key...)

			var random [16]byte
			must(rand.Read(random[:]))
			weight := new(blsfr.Element).SetBytes(random[:])
			k := timelockExponent(seed[:])
			total.Add(&total, k.Mul(&k, weight))
			points, weights = append(points, u), append(weights, *weight)
		}
		var sum, expected bls12381.G2Affine
		must(sum.MultiExp(points, weights, ecc.MultiExpConfig{NbTasks: 1}))
		expected.ScalarMultiplicationBase(total.BigInt(new(big.Int)))
		if !bls12381.IsInSubGroupBatchG2(points) || !sum.Equal(&expected) {
			log.Fatal("a wrap does not open")
		}
		return keys
	}
}
