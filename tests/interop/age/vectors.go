package main

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os/exec"
	"regexp"
	"strings"

	cctv "c2sp.org/CCTV/age"
)

// What the library's error must say for each kind of vector. It cannot tell a damaged first line
// of armor from a damaged version line.
var errors = map[string]*regexp.Regexp{
	"success":         regexp.MustCompile(`^$`),
	"armor failure":   regexp.MustCompile(`armor|not an age file`),
	"header failure":  regexp.MustCompile(`(of|in|after) its header|stanza|no recipient|version|as text|not an age file|is empty`),
	"HMAC failure":    regexp.MustCompile(`its MAC$`),
	"payload failure": regexp.MustCompile(`is truncated$|or was altered|empty chunk|after its end`),
}

// The faults inside these recipients' stanzas are for those who can unwrap them, unless they
// break a rule of the header itself.
var (
	otherRecipients = regexp.MustCompile(`^(x25519|scrypt|hybrid)_`)
	forEveryReader  = regexp.MustCompile(`^scrypt_(and_|double)|_body$`)
)

// A vector is lines of "key: value", an empty line, and the age file.
func readVector(name string) (fields map[string]string, file io.Reader) {
	head, rest, _ := bytes.Cut(must(fs.ReadFile(cctv.Vectors, name)), []byte("\n\n"))
	fields = map[string]string{}
	for line := range strings.SplitSeq(string(head), "\n") {
		key, value, _ := strings.Cut(line, ": ")
		fields[key] = value
	}
	if fields["compressed"] == "zlib" {
		return fields, must(zlib.NewReader(bytes.NewReader(rest)))
	}
	return fields, bytes.NewReader(rest)
}

func runVectors() {
	agreed, skipped := 0, 0
	for _, entry := range must(fs.ReadDir(cctv.Vectors, ".")) {
		name := entry.Name()
		fields, file := readVector(name)
		expect := fields["expect"]
		if expect == "no match" ||
			expect == "header failure" && otherRecipients.MatchString(name) && !forEveryReader.MatchString(name) {
			skipped++
			continue
		}
		var message strings.Builder
		released := sha256.New()
		command := exec.Command("bazel-bin/tests/interop/open_age", cmp.Or(fields["file key"], "00"))
		command.Stdin, command.Stdout, command.Stderr = file, released, &message
		if (command.Run() == nil) != (expect == "success") || !errors[expect].MatchString(message.String()) {
			log.Fatalf("%s: expected %s, but the error is %q", name, expect, message.String())
		}
		if hash, known := fields["payload"]; known && hash != fmt.Sprintf("%x", released.Sum(nil)) {
			log.Fatalf("%s: the wrong bytes were released", name)
		}
		agreed++
	}
	fmt.Println(agreed, "vectors agree, and", skipped, "are about other recipients")
}
