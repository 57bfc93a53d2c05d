// Command gnark is the peer for gnark-crypto and for gmsm, with the interface that ../peer.h
// describes. It gives the version of the one that it is named after. Values leave in the GNARK encoding.
package main

import (
	"encoding/hex"
	"fmt"
	"io"
	"log"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
)

const warmUpItems = 8

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type point[P any] interface {
	*P
	SetBytes([]byte) (int, error)
}

type value[V any] interface {
	*V
	Marshal() []byte
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// An item is a list of operands.
type item [][]byte

// A work prepares its items. Then do, which alone is timed, does one of them.
type work func(items []item) (do func(i int), result func(i int) []byte)

func decode[G any, P point[G]](bytes []byte) (p G) {
	must(P(&p).SetBytes(bytes))
	return p
}

// Items: p, q.
func pairings[G1, G2, GT any, P point[G1], Q point[G2], V value[GT]](
	pair func([]G1, []G2) (GT, error),
) work {
	return func(items []item) (func(int), func(int) []byte) {
		var p []G1
		var q []G2
		for _, item := range items {
			p, q = append(p, decode[G1, P](item[0])), append(q, decode[G2, Q](item[1]))
		}
		values := make([]GT, len(items))
		return func(i int) { values[i] = must(pair(p[i:i+1], q[i:i+1])) },
			func(i int) []byte { return V(&values[i]).Marshal() }
	}
}

func readItems() (items []item) {
	for line := range strings.Lines(string(must(io.ReadAll(os.Stdin)))) {
		var operands item
		for _, digits := range strings.Fields(line) {
			operands = append(operands, must(hex.DecodeString(digits)))
		}
		items = append(items, operands)
	}
	return items
}

func measure(prepare work, duration time.Duration) {
	items := readItems()
	do, result := prepare(items)
	for i := range min(len(items), warmUpItems) {
		do(i)
	}
	start, end, done := cpuTime(), time.Now().Add(duration), 0
	for ; done == 0 || time.Now().Before(end); done += len(items) {
		for i := range items {
			do(i)
		}
	}
	fmt.Println((cpuTime() - start).Seconds() * 1e6 / float64(done))
	for i := range items {
		fmt.Printf("%x\n", result(i))
	}
}

func printVersion() {
	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		if name := path.Base(os.Args[0]); path.Base(module.Path) == name {
			fmt.Println(name, strings.TrimPrefix(module.Version, "v"))
		}
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	works := map[string]work{
		"bls12-377/pairing":   pairings(bls12377.Pair),
		"bls12-381/pairing":   pairings(bls12381.Pair),
		"bn254/pairing":       pairings(bn254.Pair),
		"job_kzg":             job(kzgOpenings),
		"job_groth16":         job(groth16Proofs),
		"job_timelock":        job(timelockWraps),
		"job_timelock_unwrap": job(timelockUnwraps),
		"job_sm9_sign":        sm9Sign,
		"job_sm9_verify":      sm9Verify,
		"job_sm9_wrap":        sm9Wrap,
	}
	switch args := os.Args[1:]; {
	case len(args) == 0:
		printVersion()
	case len(args) == 2 && works[args[0]] != nil:
		measure(works[args[0]], must(time.ParseDuration(args[1]+"s")))
	default:
		log.Fatalf("usage: %s [WORK SECONDS]", os.Args[0])
	}
}
