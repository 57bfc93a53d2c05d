// Reads compressed points of BN254 with gnark-crypto. points_test.py defines the input and output.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"

	"github.com/consensys/gnark-crypto/ecc/bn254"
)

func read(group string, encoded []byte) string {
	var p bn254.G1Affine
	var q bn254.G2Affine
	if group == "G1" {
		if _, err := p.SetBytes(encoded); err == nil {
			return fmt.Sprintf("%x %x", p.RawBytes(), p.Bytes())
		}
	} else if _, err := q.SetBytes(encoded); err == nil {
		return fmt.Sprintf("%x %x", q.RawBytes(), q.Bytes())
	}
	return "refused"
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var group string
		var encoded []byte
		if _, err := fmt.Sscanf(lines.Text(), "%s COMPRESSED %x", &group, &encoded); err != nil {
			log.Fatal(err)
		}
		fmt.Println(read(group, encoded))
	}
}
