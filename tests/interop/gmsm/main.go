// Checks `pairingctl sm9` against gmsm: each reads the other's keys, verifies its signatures and
// decrypts its ciphertexts. It leaves its files in FOLDER.
//
//	go run . PAIRINGCTL HOST:PORT FOLDER
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/pem"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/emmansun/gmsm/sm9"
	"github.com/emmansun/gmsm/smx509"
)

const (
	user       = "用户@example.com"
	signHid    = 1
	encryptHid = 3
)

var sizes = []int{5, 32, 33, 300, 70000}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect(holds bool, what string) {
	if !holds {
		log.Fatal("it is not so that ", what)
	}
}

func ctl(input []byte, line string) []byte {
	command := exec.Command(os.Args[1], strings.Fields("--server "+os.Args[2]+" sm9 "+line)...)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	return must(command.Output())
}

func write(name string, contents []byte) { check(os.WriteFile(name, contents, 0o600)) }

func readKey[K any](text []byte) K {
	block, _ := pem.Decode(text)
	expect(block != nil, "a key is PEM")
	return must(smx509.ParsePKCS8PrivateKey(block.Bytes)).(K)
}

func writeKey(name string, key any) {
	der := must(smx509.MarshalPKCS8PrivateKey(key))
	write(name, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

func random(size int) []byte {
	message := make([]byte, size)
	rand.Read(message)
	return message
}

// pairingctl makes the master key, and each side extracts the key that the other signs with.
func signatures() {
	public := new(sm9.SignMasterPublicKey)
	check(public.ParseFromPEM(ctl(nil, "setup --scheme sign --out sign.pem")))
	write("public.der", must(public.MarshalASN1()))
	master := readKey[*sm9.SignMasterPrivateKey](must(os.ReadFile("sign.pem")))
	writeKey("signer.pem", must(master.GenerateUserKey([]byte(user), signHid)))
	key := readKey[*sm9.SignPrivateKey](ctl(nil, "extract --master_key sign.pem --out - --identity "+user))
	for _, size := range sizes {
		message := random(size)
		digits := ctl(message, "sign --private_key signer.pem --message_file -")
		ours := must(hex.DecodeString(strings.TrimSpace(string(digits))))
		expect(public.Verify([]byte(user), signHid, message, ours), "gmsm verifies our signature")
		write("signature.der", must(sm9.SignASN1(rand.Reader, key, message)))
		verdict := ctl(message,
			"verify --public_key public.der --message_file - --signature signature.der --identity "+user)
		expect(string(verdict) == "true\n", "we verify gmsm's signature")
	}
	fmt.Println(len(sizes), "signatures verify each way")
}

// Here gmsm makes the master key.
func ciphertexts() {
	master := must(sm9.GenerateEncryptMasterKey(rand.Reader))
	writeKey("encrypt.pem", master)
	write("public.pem", ctl(nil, "public_key --master_key encrypt.pem"))
	write("recipient.der", must(must(master.GenerateUserKey([]byte(user), encryptHid)).MarshalASN1()))
	key := readKey[*sm9.EncryptPrivateKey](ctl(nil, "extract --master_key encrypt.pem --out - --identity "+user))
	for i, size := range sizes {
		options, encrypt, decrypt := " --public_key public.pem --identity "+user, sm9.EncryptASN1, key.DecryptASN1
		if i%2 == 1 {
			options, encrypt = options+" --raw", sm9.Encrypt
			decrypt = func(uid, raw []byte) ([]byte, error) { return key.Decrypt(uid, raw, nil) }
		}
		message := random(size)
		ours := ctl(message, "encrypt"+options)
		expect(bytes.Equal(must(decrypt([]byte(user), ours)), message), "gmsm decrypts our ciphertext")
		theirs := must(encrypt(rand.Reader, master.Public(), []byte(user), encryptHid, message, nil))
		opened := ctl(theirs, "decrypt --private_key recipient.der"+options)
		expect(bytes.Equal(opened, message), "we decrypt gmsm's ciphertext")
	}
	fmt.Println(len(sizes), "ciphertexts decrypt each way")
}

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: gmsm PAIRINGCTL HOST:PORT FOLDER")
	}
	check(os.Chdir(os.Args[3]))
	signatures()
	ciphertexts()
}
