package main

import (
	"encoding/json"
	"os"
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

// outside matches Go's tests that fetch outside vector sets, which are no part of this.
const outside = "Wycheproof|ACVP|Bogo|Ed25519Vectors|Limbo"

// TestGosOwnTests runs them on the Go that GOTOOLCHAIN chooses.
func TestGosOwnTests(t *testing.T) {
	testutil.Full(t)
	excepted, skipped := map[test]bool{}, map[string]string{}
	packages, exceptions := append(slices.Clone(routed), "crypto/mldsa"), string(must(os.ReadFile("testdata/exceptions.txt")))
	if strings.HasPrefix(goEnv("GOVERSION"), "go1.26") {
		packages = routed
		exceptions, _, _ = strings.Cut(exceptions, "# From Go 1.27")
	}
	for line := range strings.Lines(exceptions) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			excepted[test{words[0], words[1]}] = true
			if words[len(words)-1] == "panics" {
				skipped[words[0]] += "|^" + words[1] + "$"
			}
		}
	}
	bySkip := map[string][]string{} // another package may have a test of the same name
	for _, pkg := range packages {
		bySkip[skipped[pkg]] = append(bySkip[skipped[pkg]], pkg)
	}
	for skip, group := range bySkip {
		again := map[string]bool{}
		for failure := range failures(t, outside+skip, group...) {
			if !excepted[failure] {
				again[failure.pkg] = true
			}
		}
		// Some of Go's tests wait on clocks, and a busy machine can fail them once.
		for pkg := range again {
			for failure, output := range failures(t, outside+skip, pkg) {
				if !excepted[failure] {
					t.Errorf("%v failed:\n%s", failure, output)
				}
			}
		}
	}
}

type test struct{ pkg, name string }

// failures returns the output of each test that fails. A package that does not
// build, passes nothing or ends in a panic is a failure with no name.
func failures(t *testing.T, skip string, packages ...string) map[test]string {
	_, env := installed()
	out, _ := user{t, ".", env}.run("ctgo", append([]string{"test", "-short", "-vet=off", "-json", "-skip", skip}, packages...)...)
	failed, output := map[test]string{}, map[test]string{}
	passed, finished := map[string]int{}, map[string]bool{}
	for line := range strings.Lines(out) {
		var e struct{ Action, Package, Test, Output string }
		if json.Unmarshal([]byte(line), &e) != nil || e.Action == "build-output" {
			t.Log(line)
		}
		name, _, isSubtest := strings.Cut(e.Test, "/")
		key := test{e.Package, name}
		output[key] += e.Output
		switch {
		case name == "":
			finished[e.Package] = finished[e.Package] || e.Output == "PASS\n" || e.Output == "FAIL\n"
		case e.Action == "pass" && !isSubtest:
			passed[e.Package]++
		case e.Action == "fail" && !isSubtest:
			failed[key] = output[key]
		}
	}
	for _, pkg := range packages {
		if passed[pkg] == 0 || !finished[pkg] {
			failed[test{pkg, ""}] = output[test{pkg, ""}]
		}
	}
	t.Log("passed:", passed)
	return failed
}
