// Whole jobs, whose operands ../../comparison/jobs.h describes.

package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// job makes work of a function that decodes what recurs, and returns what is timed.
func job(prepare func(item) func() []byte) work {
	return func(items []item) (func(int), func(int) []byte) {
		run := prepare(items[0])
		var result []byte
		return func(int) { result = run() }, func(int) []byte { return result }
	}
}

func verdict(holds bool) []byte {
	if holds {
		return []byte{1}
	}
	return []byte{0}
}

// decodeList tests the membership of each point.
func decodeList[G any, P point[G]](list []byte, size int) (points []G) {
	for encoded := range slices.Chunk(list, size) {
		points = append(points, decode[G, P](encoded))
	}
	return points
}

func decodeScalars[F any, P interface {
	*F
	SetBytesCanonical([]byte) error
}](list []byte) []F {
	scalars := make([]F, len(list)/32)
	for i := range scalars {
		must(0, P(&scalars[i]).SetBytesCanonical(list[32*i:32*(i+1)]))
	}
	return scalars
}

func kzgOpenings(operands item) func() []byte {
	var key kzg.VerifyingKey
	_, _, key.G1, key.G2[0] = bls12381.Generators()
	key.G2[1] = decode[bls12381.G2Affine](operands[0])
	for i, q := range key.G2 {
		key.Lines[i] = bls12381.PrecomputeLines(q)
	}
	return func() []byte {
		// BatchVerifyMultiPoints tests membership, so the decoders need not.
		commitments := bls12381.NewDecoder(bytes.NewReader(operands[1]), bls12381.NoSubgroupChecks())
		quotients := bls12381.NewDecoder(bytes.NewReader(operands[2]), bls12381.NoSubgroupChecks())
		z, y := decodeScalars[blsfr.Element](operands[3]), decodeScalars[blsfr.Element](operands[4])
		digests, proofs := make([]kzg.Digest, len(z)), make([]kzg.OpeningProof, len(z))
		for i := range z {
			must(0, commitments.Decode(&digests[i]))
			must(0, quotients.Decode(&proofs[i].H))
			proofs[i].ClaimedValue = y[i]
		}
		err := kzg.BatchVerifyMultiPoints(digests, proofs, z, key)
		if errors.Is(err, kzg.ErrVerifyOpeningProof) {
			return verdict(false)
		}
		return must(verdict(true), err)
	}
}

// The proofs' equations, each raised to a 128-bit weight, as one product with a pair for each
// proof and three more.
func groth16Proofs(operands item) func() []byte {
	const g1Bytes, g2Bytes = bn254.SizeOfG1AffineUncompressed, bn254.SizeOfG2AffineUncompressed
	alpha := decode[bn254.G1Affine](operands[0])
	betaGammaDelta := decodeList[bn254.G2Affine](operands[1], g2Bytes)
	for i := range betaGammaDelta {
		betaGammaDelta[i].Neg(&betaGammaDelta[i])
	}
	inputPoints := decodeList[bn254.G1Affine](operands[2], g1Bytes)
	oneTask := ecc.MultiExpConfig{NbTasks: 1}
	return func() []byte {
		a := decodeList[bn254.G1Affine](operands[3], g1Bytes)
		b := decodeList[bn254.G2Affine](operands[4], g2Bytes)
		c := decodeList[bn254.G1Affine](operands[5], g1Bytes)
		inputs := decodeScalars[bnfr.Element](operands[6])

		weights := make([]bnfr.Element, len(a))
		weighted := make([]bn254.G1Jac, len(a)+3)
		inputSums := make([]bnfr.Element, len(inputPoints))
		for i := range a {
			var random [16]byte
			must(rand.Read(random[:]))
			weight := new(big.Int).SetBytes(random[:])
			weights[i].SetBigInt(weight)
			weighted[i].FromAffine(&a[i]).ScalarMultiplication(&weighted[i], weight)
			inputSums[0].Add(&inputSums[0], &weights[i])
			for j := 1; j < len(inputSums); j++ {
				var term bnfr.Element
				inputSums[j].Add(&inputSums[j], term.Mul(&weights[i], &inputs[0]))
				inputs = inputs[1:]
			}
		}
		shared := weighted[len(a):]
		shared[0].FromAffine(&alpha).ScalarMultiplication(&shared[0], inputSums[0].BigInt(new(big.Int)))
		must(shared[1].MultiExp(inputPoints, inputSums, oneTask))
		must(shared[2].MultiExp(c, weights, oneTask))
		p := bn254.BatchJacobianToAffineG1(weighted)
		return verdict(must(bn254.PairingCheck(p, append(b, betaGammaDelta...))))
	}
}
