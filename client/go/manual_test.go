package pairingd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	. "pairingd/internal/testsupport"
)

// The manual's first program, built outside the checkout by the manual's commands, prints what the
// manual says. Its other snippets compile.
func TestManual(t *testing.T) {
	manual := Must(os.ReadFile(Path("docs/go.md")))
	blocks := func(language string) (texts []string) {
		for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(manual, -1) {
			texts = append(texts, string(match[1]))
		}
		return texts
	}
	folder, sources := t.TempDir(), blocks("go")
	snippets := `package main
		import ("context"; "errors"; "io"; "filippo.io/age"; "pairingd"; "pairingd/timelock")
	`
	for _, source := range sources[1:] {
		snippets += source
	}
	for name, text := range map[string]string{"main.go": sources[0], "snippets.go": snippets} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shell := exec.Command("bash", "-euc", blocks("sh")[0])
	shell.Dir = folder
	shell.Env = append(shell.Environ(), "CHECKOUT="+Path(""), "PAIRINGD_SERVER="+Start(t).Address)
	if got, want := string(Run(t, shell)), blocks("text")[0]; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}
