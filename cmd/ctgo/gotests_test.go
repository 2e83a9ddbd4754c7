package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// routed are the packages whose own tests must pass under ctgo.
var routed = strings.Fields(`crypto/aes crypto/cipher crypto/sha1 crypto/sha256 crypto/sha512 crypto/sha3 crypto/hmac
	crypto/hkdf crypto/pbkdf2 crypto/ecdh crypto/ecdsa crypto/elliptic crypto/ed25519 crypto/rsa crypto/mlkem
	crypto/tls crypto/x509 crypto/hpke net/http golang.org/x/crypto/ssh golang.org/x/crypto/chacha20
	golang.org/x/crypto/chacha20poly1305 golang.org/x/crypto/internal/poly1305 golang.org/x/crypto/salsa20/salsa
	golang.org/x/crypto/nacl/box golang.org/x/crypto/blake2b golang.org/x/crypto/blake2s`)

// TestGosOwnTests runs them on the Go that GOTOOLCHAIN chooses. A line of a file in
// testdata/exceptions has a package, a test that cannot pass, and the reason. If that
// ends in "panics", the test is not run, since it would stop the rest.
func TestGosOwnTests(t *testing.T) {
	testutil.Full(t)
	excepted, skipped := map[string]bool{}, map[string]string{}
	for _, name := range must(filepath.Glob("testdata/exceptions/*.txt")) {
		for line := range strings.Lines(string(must(os.ReadFile(name)))) {
			if words := strings.Fields(line); len(words) > 2 && words[0] != "#" {
				excepted[words[0]+" "+words[1]] = true
				if words[len(words)-1] == "panics" {
					skipped[words[0]] += "|^" + words[1] + "$"
				}
			}
		}
	}
	packages := slices.DeleteFunc(slices.Clone(routed), func(pkg string) bool { return excepted[pkg+" *"] })
	if !strings.HasPrefix(goEnv("GOVERSION"), "go1.26") {
		packages = append(packages, "crypto/mldsa")
	}
	// Go's tests may fetch outside vector sets, which are no part of this.
	const outside = "Wycheproof|ACVP|Bogo|Ed25519Vectors|Limbo"
	_, env := installed()
	bySkip := map[string][]string{} // another package may have a test of the same name
	for _, pkg := range packages {
		bySkip[skipped[pkg]] = append(bySkip[skipped[pkg]], pkg)
	}
	var out string
	for skip, group := range bySkip {
		more, _ := user{t, ".", env}.run("ctgo", append([]string{"test", "-short", "-vet=off", "-json", "-skip", outside + skip}, group...)...)
		out += more
	}

	passed, output := map[string]int{}, map[string]string{}
	failed := map[string]bool{} // packages with a test that failed
	for line := range strings.Lines(out) {
		var e struct{ Action, Package, Test, Output string }
		if json.Unmarshal([]byte(line), &e) != nil || e.Action == "build-output" {
			t.Log(line)
		}
		top, _, sub := strings.Cut(e.Test, "/")
		key := e.Package + " " + top
		output[key] += e.Output
		switch {
		case sub:
		case e.Action == "pass":
			passed[e.Package]++
		case e.Action == "fail" && top != "":
			// A panic would have kept the later tests from running.
			if failed[e.Package] = true; !excepted[key] || strings.Contains(output[key], "\npanic: ") {
				t.Errorf("%s failed:\n%s", key, output[key])
			}
		case e.Action == "fail" && !failed[e.Package]:
			t.Errorf("%s failed:\n%s", key, output[key])
		}
	}
	for _, pkg := range packages {
		if passed[pkg] == 0 {
			t.Errorf("no test of %s passed", pkg)
		}
	}
	t.Log(passed)
}
