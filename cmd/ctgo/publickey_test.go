package main

import (
	"strings"
	"testing"
)

// TestPublicKeysBehaveAsGos compares results, errors and the use of randomness.
func TestPublicKeysBehaveAsGos(t *testing.T) {
	u := newUser(t, "publickey", true)
	u.must("go", "test", "-c", "-vet=off", "-o", "theirs")
	u.must("ctgo", "test", "-c", "-vet=off", "-o", "ours")
	theirs := u.expect(0, "the end", u.path("theirs"))
	theirs = strings.Replace(theirs, "a wrong public half is ignored: false", "a wrong public half is ignored: true", 1)
	want, got := strings.Split(theirs, "\n"), strings.Split(u.expect(0, "the end", u.path("ours")), "\n")
	for i := range min(len(want), len(got)) {
		if got[i] != want[i] {
			t.Fatalf("line %d is %q, want %q", i+1, got[i], want[i])
		}
	}
	// Only under this setting does Go read the caller's source.
	for _, program := range []string{"theirs", "ours"} {
		u.with("GODEBUG=cryptocustomrand=1").expect(0, "true true true true\nthe end", u.path(program))
	}
}
