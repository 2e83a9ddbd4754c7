package main

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
)

// A report is what inspect finds in one binary.
type report struct {
	Path       string   `json:"path"`
	Routed     bool     `json:"routed"`            // ctgo built it
	Version    string   `json:"version,omitempty"` // of ctcrypto
	Go         string   `json:"go"`
	Primitives []string `json:"primitives"` // of Go's, which it links
}

// primitives match the names of functions that do a primitive's work. Even a stripped
// binary has those, for its stack traces.
var primitives = []struct{ name, prefix, rest string }{
	{"AES", "crypto/internal/fips140/aes.", "(en|de)cryptBlock|ctrBlocks|cryptBlocks"},
	{"AES-GCM", "crypto/internal/fips140/aes/gcm.", "seal|open|ghash|gcmAes"},
	{"ChaCha20", "golang.org/x/crypto/chacha20.", "quarterRound|xorKeyStreamVX"},
	{"ChaCha20-Poly1305", "golang.org/x/crypto/chacha20poly1305.", "chacha20Poly1305|.*Generic"},
	{"Poly1305", "golang.org/x/crypto/internal/poly1305.", "update"},
	{"Salsa20", "golang.org/x/crypto/salsa20/salsa.", "core|salsa2020"},
	{"BLAKE2", "golang.org/x/crypto/blake2", `[bs]\.hashBlocks\w`},
	{"SHA-1", "crypto/sha1.", "block"},
	{"SHA-256", "crypto/internal/fips140/sha256.", "block"},
	{"SHA-512", "crypto/internal/fips140/sha512.", "block"},
	{"SHA-3", "crypto/internal/fips140/sha3.", "keccakF1600"},
	{"NIST curves", "crypto/internal/fips140/nistec.", ".*Mult"},
	{"Curve25519", "crypto/internal/fips140/edwards25519/field.", "feMul"},
	{"RSA", "crypto/internal/fips140/bigmod.", `\(\*Nat\)\.Exp`},
	{"ML-KEM", "crypto/internal/fips140/mlkem.", "ntt"},
	{"ML-DSA", "crypto/internal/fips140/mldsa.", "ntt"},
	{"DES", "crypto/des.", ".*(Block|Encrypt|Decrypt)"},
	{"RC4", "crypto/rc4.", ".*XORKeyStream"},
	{"MD5", "crypto/md5.", "block"},
	{"legacy Keccak", "golang.org/x/crypto/sha3.", "keccakF1600"},
	{"Blowfish", "golang.org/x/crypto/blowfish.", "encryptBlock"},
	{"Twofish", "golang.org/x/crypto/twofish.", ".*crypt"},
	{"CAST5", "golang.org/x/crypto/cast5.", ".*crypt"},
	{"DSA", "crypto/dsa.", "Sign|Verify|Generate"},
}

// inspect is the command of that name. Its status is 1 if a binary has Go's cryptography
// and ctgo did not build it, and 2 if one cannot be read.
func inspect(args []string, stdout, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("ctgo inspect", flag.ContinueOnError)
	flags.SetOutput(stderr)
	asJSON := flags.Bool("json", false, "print a JSON object for each binary")
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: ctgo inspect [-json] binary...")
		flags.PrintDefaults()
	}
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() == 0 {
		flags.Usage()
		return 2
	}
	for _, name := range flags.Args() {
		r, err := examine(name)
		if err != nil {
			fmt.Fprintf(stderr, "ctgo inspect: %q: %v\n", name, err)
			status = 2
			continue
		}
		if !r.Routed && len(r.Primitives) > 0 {
			status = max(status, 1)
		}
		if *asJSON {
			json.NewEncoder(stdout).Encode(r)
		} else {
			fmt.Fprintln(stdout, r)
		}
	}
	return status
}

func examine(name string) (report, error) {
	binary, err := os.ReadFile(name)
	if err != nil {
		return report{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return report{}, err
	}
	r := report{Path: name, Go: info.GoVersion, Primitives: []string{}}
	// Joined here, the mark is not in ctgo's own binary. It could be in an embedded one.
	marked := bytes.Contains(binary, append([]byte("ctgo"), table.Refusal...)) || linked(binary, tool+"/glue/", regexp.MustCompile(`^\w+\.`))
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == table.Module && marked {
			r.Routed, r.Version = true, cmp.Or(m.Replace, m).Version
		}
	}
	for _, p := range primitives {
		if linked(binary, p.prefix, regexp.MustCompile("^(?:"+p.rest+")")) {
			r.Primitives = append(r.Primitives, p.name)
		}
	}
	return r, nil
}

// linked looks for a function's name, which has a zero byte at each end.
func linked(binary []byte, prefix string, rest *regexp.Regexp) bool {
	for _, start := range []string{"\x00", "\x00vendor/"} {
		for _, after := range bytes.Split(binary, []byte(start+prefix))[1:] {
			if name, _, _ := bytes.Cut(after, []byte{0}); rest.Match(name) {
				return true
			}
		}
	}
	return false
}

func (r report) String() string {
	links := "links none of Go's primitives"
	if len(r.Primitives) > 0 {
		links = "links Go's " + strings.Join(r.Primitives, ", ")
	}
	switch {
	case r.Routed:
		return fmt.Sprintf("%q: built by ctgo with %s and ctcrypto %s; %s", r.Path, r.Go, r.Version, links)
	case len(r.Primitives) > 0:
		return fmt.Sprintf("%q: NOT built by ctgo; %s", r.Path, links)
	}
	return fmt.Sprintf("%q: %s, so there is nothing to route", r.Path, links)
}
